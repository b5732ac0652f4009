#include "hsm/formats/gdscript/godot_methods.hpp"

#include <array>
#include <map>

namespace evochart::hsm::code {
namespace {

struct GodotClass {
  std::string_view name;
  std::string_view methods;  // a space follows each
};

// A method stands under one class only. The test `AHostOnAnyUsualNodeLoads` asks the engine for its
// methods, and names those that are missing here.
constexpr auto godot_classes = std::to_array<GodotClass>({
    {"Object",
     "add_user_signal call call_deferred callv can_translate_messages cancel_free connect "
     "disconnect emit_signal free get get_class get_incoming_connections get_indexed "
     "get_instance_id get_meta get_meta_list get_method_argument_count get_method_list "
     "get_property_list get_script get_signal_connection_list get_signal_list "
     "get_translation_domain has_connections has_meta has_method has_signal has_user_signal "
     "is_blocking_signals is_class is_connected is_queued_for_deletion notification "
     "notify_property_list_changed property_can_revert property_get_revert "
     "property_list_changed_notify remove_meta remove_user_signal set set_block_signals "
     "set_deferred set_indexed set_message_translation set_meta set_script set_translation_domain "
     "to_string tr tr_n "},
    {"RefCounted", "get_reference_count init_ref reference unreference "},
    {"Node",
     "add_child add_child_below_node add_sibling add_to_group atr atr_n "
     "call_deferred_thread_group call_thread_safe can_auto_translate can_process create_tween "
     "duplicate find_child find_children find_node find_parent get_accessibility_element "
     "get_auto_translate_mode get_child get_child_count get_children get_custom_multiplayer "
     "get_editor_description get_filename get_groups get_index get_last_exclusive_window "
     "get_multiplayer get_multiplayer_authority get_name get_network_master get_node "
     "get_node_and_resource get_node_or_null get_node_rpc_config get_orphan_node_ids get_owner "
     "get_parent get_path get_path_to get_pause_mode get_physics_interpolation_mode "
     "get_physics_process_delta_time get_physics_process_priority get_position_in_parent "
     "get_process_delta_time get_process_mode get_process_priority get_process_thread_group "
     "get_process_thread_group_order get_process_thread_messages get_scene_file_path "
     "get_scene_instance_load_placeholder get_tree get_tree_string get_tree_string_pretty "
     "get_viewport get_window has_node has_node_and_resource is_a_parent_of is_ancestor_of "
     "is_displayed_folded is_editable_instance is_greater_than is_in_group is_inside_tree "
     "is_multiplayer_authority is_network_master is_node_ready is_part_of_edited_scene "
     "is_physics_interpolated is_physics_interpolated_and_enabled is_physics_processing "
     "is_physics_processing_internal is_processing is_processing_input is_processing_internal "
     "is_processing_shortcut_input is_processing_unhandled_input "
     "is_processing_unhandled_key_input is_unique_name_in_owner move_child "
     "notify_deferred_thread_group notify_thread_safe print_orphan_nodes print_stray_nodes "
     "print_tree print_tree_pretty propagate_call propagate_notification "
     "queue_accessibility_update queue_free raise remove_and_skip remove_child remove_from_group "
     "reparent replace_by request_ready reset_physics_interpolation rpc rpc_config rpc_id "
     "rpc_unreliable rpc_unreliable_id rset rset_config rset_id rset_unreliable "
     "rset_unreliable_id set_auto_translate_mode set_custom_multiplayer set_deferred_thread_group "
     "set_display_folded set_editable_instance set_editor_description set_filename "
     "set_multiplayer_authority set_name set_network_master set_owner set_pause_mode "
     "set_physics_interpolation_mode set_physics_process set_physics_process_internal "
     "set_physics_process_priority set_process set_process_input set_process_internal "
     "set_process_mode set_process_priority set_process_shortcut_input set_process_thread_group "
     "set_process_thread_group_order set_process_thread_messages set_process_unhandled_input "
     "set_process_unhandled_key_input set_scene_file_path set_scene_instance_load_placeholder "
     "set_thread_safe set_translation_domain_inherited set_unique_name_in_owner "
     "update_configuration_warning update_configuration_warnings "},
    {"CanvasItem",
     "draw_animation_slice draw_arc draw_char draw_char_outline draw_circle draw_colored_polygon "
     "draw_dashed_line draw_ellipse draw_ellipse_arc draw_end_animation "
     "draw_lcd_texture_rect_region draw_line draw_mesh draw_msdf_texture_rect_region "
     "draw_multiline draw_multiline_colors draw_multiline_string draw_multiline_string_outline "
     "draw_multimesh draw_polygon draw_polyline draw_polyline_colors draw_primitive draw_rect "
     "draw_set_transform draw_set_transform_matrix draw_string draw_string_outline draw_style_box "
     "draw_texture draw_texture_rect draw_texture_rect_region force_update_transform get_canvas "
     "get_canvas_item get_canvas_layer_node get_canvas_transform get_clip_children_mode "
     "get_global_mouse_position get_global_transform get_global_transform_with_canvas "
     "get_instance_shader_parameter get_light_mask get_local_mouse_position get_material "
     "get_modulate get_screen_transform get_self_modulate get_texture_filter get_texture_repeat "
     "get_transform get_use_parent_material get_viewport_rect get_viewport_transform "
     "get_visibility_layer get_visibility_layer_bit get_world_2d get_z_index hide "
     "is_draw_behind_parent_enabled is_local_transform_notification_enabled is_set_as_top_level "
     "is_set_as_toplevel is_transform_notification_enabled is_visible is_visible_in_tree "
     "is_y_sort_enabled is_z_relative make_canvas_position_local make_input_local move_to_front "
     "queue_redraw set_as_top_level set_as_toplevel set_clip_children_mode set_draw_behind_parent "
     "set_instance_shader_parameter set_light_mask set_material set_modulate "
     "set_notify_local_transform set_notify_transform set_self_modulate set_texture_filter "
     "set_texture_repeat set_use_parent_material set_visibility_layer set_visibility_layer_bit "
     "set_visible set_y_sort_enabled set_z_as_relative set_z_index show update "},
    {"Node2D",
     "apply_scale get_angle_to get_global_position get_global_rotation "
     "get_global_rotation_degrees get_global_scale get_global_skew get_position "
     "get_relative_transform_to_parent get_rotation get_rotation_degrees get_scale get_skew "
     "global_translate look_at move_local_x move_local_y rotate set_global_position "
     "set_global_rotation set_global_rotation_degrees set_global_scale set_global_skew "
     "set_global_transform set_position set_rotation set_rotation_degrees set_scale set_skew "
     "set_transform to_global to_local translate "},
    {"Node3D",
     "add_gizmo clear_gizmos clear_subgizmo_selection get_basis get_gizmos get_global_basis "
     "get_global_transform_interpolated get_parent_node_3d get_quaternion get_rotation_edit_mode "
     "get_rotation_order get_visibility_parent get_world_3d global_rotate global_scale "
     "is_scale_disabled look_at_from_position orthonormalize rotate_object_local rotate_x "
     "rotate_y rotate_z scale_object_local set_basis set_disable_scale set_global_basis "
     "set_identity set_ignore_transform_notification set_quaternion set_rotation_edit_mode "
     "set_rotation_order set_subgizmo_selection set_visibility_parent translate_object_local "
     "update_gizmos "},
    {"Spatial",
     "get_gizmo get_global_translation get_lod_range get_merging_mode get_parent_spatial "
     "get_translation get_world set_gizmo set_global_translation set_lod_range set_merging_mode "
     "set_translation update_gizmo "},
    {"CharacterBody2D",
     "add_collision_exception_with apply_floor_snap create_shape_owner get_collision_exceptions "
     "get_collision_layer get_collision_layer_value get_collision_mask get_collision_mask_value "
     "get_collision_priority get_disable_mode get_floor_angle get_floor_max_angle "
     "get_floor_normal get_floor_snap_length get_gravity get_last_motion get_last_slide_collision "
     "get_max_slides get_motion_mode get_platform_floor_layers get_platform_on_leave "
     "get_platform_velocity get_platform_wall_layers get_position_delta get_real_velocity get_rid "
     "get_safe_margin get_shape_owner_one_way_collision_margin get_shape_owners "
     "get_slide_collision get_slide_collision_count get_up_direction get_velocity "
     "get_wall_min_slide_angle get_wall_normal is_floor_block_on_wall_enabled "
     "is_floor_constant_speed_enabled is_floor_stop_on_slope_enabled is_on_ceiling "
     "is_on_ceiling_only is_on_floor is_on_floor_only is_on_wall is_on_wall_only is_pickable "
     "is_shape_owner_disabled is_shape_owner_one_way_collision_enabled "
     "is_slide_on_ceiling_enabled move_and_collide move_and_slide remove_collision_exception_with "
     "remove_shape_owner set_collision_layer set_collision_layer_value set_collision_mask "
     "set_collision_mask_value set_collision_priority set_disable_mode "
     "set_floor_block_on_wall_enabled set_floor_constant_speed_enabled set_floor_max_angle "
     "set_floor_snap_length set_floor_stop_on_slope_enabled set_max_slides set_motion_mode "
     "set_pickable set_platform_floor_layers set_platform_on_leave set_platform_wall_layers "
     "set_safe_margin set_slide_on_ceiling_enabled set_up_direction set_velocity "
     "set_wall_min_slide_angle shape_find_owner shape_owner_add_shape shape_owner_clear_shapes "
     "shape_owner_get_owner shape_owner_get_shape shape_owner_get_shape_count "
     "shape_owner_get_shape_index shape_owner_get_transform shape_owner_remove_shape "
     "shape_owner_set_disabled shape_owner_set_one_way_collision "
     "shape_owner_set_one_way_collision_margin shape_owner_set_transform test_move "},
    {"CharacterBody3D",
     "get_axis_lock get_capture_input_on_drag get_platform_angular_velocity is_ray_pickable "
     "set_axis_lock set_capture_input_on_drag set_ray_pickable "},
    {"KinematicBody2D",
     "get_collision_layer_bit get_collision_mask_bit get_floor_velocity "
     "get_moving_platform_apply_velocity_on_leave get_slide_count is_sync_to_physics_enabled "
     "move_and_slide_with_snap set_collision_layer_bit set_collision_mask_bit "
     "set_moving_platform_apply_velocity_on_leave set_sync_to_physics "},
    {"RigidBody2D",
     "add_central_force add_constant_central_force add_constant_force add_constant_torque "
     "add_force add_torque apply_central_force apply_central_impulse apply_force apply_impulse "
     "apply_torque apply_torque_impulse get_angular_damp get_angular_damp_mode "
     "get_angular_velocity get_applied_force get_applied_torque get_bounce get_center_of_mass "
     "get_center_of_mass_mode get_colliding_bodies get_constant_force get_constant_torque "
     "get_contact_count get_continuous_collision_detection_mode get_freeze_mode get_friction "
     "get_gravity_scale get_inertia get_linear_damp get_linear_damp_mode get_linear_velocity "
     "get_mass get_max_contacts_reported get_mode get_physics_material_override get_weight "
     "is_able_to_sleep is_contact_monitor_enabled is_freeze_enabled is_lock_rotation_enabled "
     "is_sleeping is_using_custom_integrator set_angular_damp set_angular_damp_mode "
     "set_angular_velocity set_applied_force set_applied_torque set_axis_velocity set_bounce "
     "set_can_sleep set_center_of_mass set_center_of_mass_mode set_constant_force "
     "set_constant_torque set_contact_monitor set_continuous_collision_detection_mode "
     "set_freeze_enabled set_freeze_mode set_friction set_gravity_scale set_inertia "
     "set_linear_damp set_linear_damp_mode set_linear_velocity set_lock_rotation_enabled set_mass "
     "set_max_contacts_reported set_mode set_physics_material_override set_sleeping "
     "set_use_custom_integrator set_weight test_motion "},
    {"RigidBody3D",
     "get_inverse_inertia_tensor is_using_continuous_collision_detection "
     "set_use_continuous_collision_detection "},
    {"Area2D",
     "get_angular_damp_space_override_mode get_audio_bus_name get_gravity_direction "
     "get_gravity_distance_scale get_gravity_point_center get_gravity_point_unit_distance "
     "get_gravity_space_override_mode get_gravity_vector get_linear_damp_space_override_mode "
     "get_overlapping_areas get_overlapping_bodies get_priority get_space_override_mode "
     "has_overlapping_areas has_overlapping_bodies is_gravity_a_point is_monitorable "
     "is_monitoring is_overriding_audio_bus overlaps_area overlaps_body "
     "set_angular_damp_space_override_mode set_audio_bus_name set_audio_bus_override set_gravity "
     "set_gravity_direction set_gravity_distance_scale set_gravity_is_point "
     "set_gravity_point_center set_gravity_point_unit_distance set_gravity_space_override_mode "
     "set_gravity_vector set_linear_damp_space_override_mode set_monitorable set_monitoring "
     "set_priority set_space_override_mode "},
    {"Area3D",
     "get_reverb_amount get_reverb_bus_name get_reverb_uniformity get_wind_attenuation_factor "
     "get_wind_force_magnitude get_wind_source_path is_using_reverb_bus set_reverb_amount "
     "set_reverb_bus_name set_reverb_uniformity set_use_reverb_bus set_wind_attenuation_factor "
     "set_wind_force_magnitude set_wind_source_path "},
    {"Area", "get_audio_bus get_reverb_bus set_audio_bus set_reverb_bus "},
    {"StaticBody2D",
     "get_constant_angular_velocity get_constant_linear_velocity set_constant_angular_velocity "
     "set_constant_linear_velocity "},
});

}  // namespace

std::string_view godot_class_with(std::string_view method) {
  static const auto owners = [] {
    std::map<std::string_view, std::string_view> all;
    for (auto [name, rest] : godot_classes) {
      for (; !rest.empty(); rest.remove_prefix(rest.find(' ') + 1)) {
        all.emplace(rest.substr(0, rest.find(' ')), name);
      }
    }
    return all;
  }();
  const auto found = owners.find(method);
  return found == owners.end() ? std::string_view() : found->second;
}

}  // namespace evochart::hsm::code

#include "hsm/formats/csharp/csharp.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "hsm/ascii.hpp"
#include "hsm/formats/code/brace_printer.hpp"
#include "hsm/formats/code/skeletons.hpp"
#include "hsm/formats/code/source.hpp"
#include "hsm/formats/code/words.hpp"

namespace evochart::hsm {
namespace code {
namespace {

// No keyword starts with a capital. These are every object's members, and the types around.
constexpr std::string_view csharp_members =
    " Equals Finalize GetHashCode GetType MemberwiseClone ReferenceEquals ToString IHost"
    " VariableSet ";

// A MonoBehaviour has these already, or Unity would call them by their names. Never add to
// these lists, as that would rename a host's method in every engine.
constexpr std::string_view unity_methods =
    " Awake Start Update FixedUpdate LateUpdate Reset OnEnable OnDisable OnDestroy OnGUI OnValidate"
    " OnBecameVisible OnBecameInvisible OnMouseDown OnMouseUp OnMouseEnter OnMouseExit OnMouseOver"
    " OnCollisionEnter OnCollisionExit OnCollisionStay OnTriggerEnter OnTriggerExit OnTriggerStay"
    " CancelInvoke IsInvoking StopAllCoroutines GetInstanceID ";

// The rest of a MonoBehaviour's messages, and of its methods without parameters. Unity also sends a
// message to a method that leaves its parameters out. These gain an underscore only under Unity.
constexpr std::string_view more_unity_methods =
    " GetEntityId OnAnimatorIK OnAnimatorMove OnApplicationFocus OnApplicationPause"
    " OnApplicationQuit OnAudioFilterRead OnBeforeTransformParentChanged OnCanvasGroupChanged"
    " OnCanvasHierarchyChanged OnChildRectTransformDimensionsChange OnCollisionEnter2D"
    " OnCollisionExit2D OnCollisionStay2D OnConnectedToServer OnControllerColliderHit"
    " OnDidApplyAnimationProperties OnDisconnectedFromMasterServer OnDisconnectedFromServer"
    " OnDrawGizmos OnDrawGizmosSelected OnFailedToConnect OnFailedToConnectToMasterServer"
    " OnJointBreak OnJointBreak2D OnLevelWasLoaded OnMasterServerEvent OnMouseDrag"
    " OnMouseUpAsButton OnNetworkInstantiate OnParticleCollision OnParticleSystemStopped"
    " OnParticleTrigger OnParticleUpdateJobScheduled OnPlayerConnected OnPlayerDisconnected"
    " OnPostRender OnPreCull OnPreRender OnRectTransformDimensionsChange OnRectTransformRemoved"
    " OnRenderImage OnRenderObject OnSerializeNetworkView OnServerInitialized"
    " OnTransformChildrenChanged OnTransformParentChanged OnTriggerEnter2D OnTriggerExit2D"
    " OnTriggerStay2D OnWillRenderObject ";

// Only a parameter starts with a small letter, and so could be one of these.
constexpr std::string_view csharp_keywords =
    " abstract as base bool break byte case catch char checked class const continue decimal default"
    " delegate do double else enum event explicit extern false finally fixed float for foreach goto"
    " if implicit in int interface internal is lock long namespace new null object operator out"
    " override params private protected public readonly ref return sbyte sealed short sizeof"
    " stackalloc static string struct switch this throw true try typeof uint ulong unchecked unsafe"
    " ushort using virtual void volatile while ";

bool is_reserved_in_csharp(std::string_view word, Sort sort) {
  if (sort == Sort::argument) return is_listed(csharp_keywords, word);
  return (sort >= Sort::variable && is_listed(csharp_members, word)) ||
         (sort == Sort::number && word == "Numbers") ||
         (sort >= Sort::guard && is_listed(unity_methods, word));
}

std::string spell_in_csharp(std::string_view word, Sort sort) {
  std::string spelled = pascal_case(word);
  if (sort == Sort::argument) spelled[0] = to_small(spelled[0]);
  return spelled;
}

class CsharpPrinter : public BracePrinter {
 public:
  // C# may keep a double in more precision, unless it is cast.
  CsharpPrinter(const Chart& chart, const Identifiers& names)
      : BracePrinter(chart, names,
                     {.indent = "    ",
                      .before_variable = "data.Variables.",
                      .before_number = "Numbers.",
                      .least_integer = "long.MinValue",
                      .to_double = "(double)",
                      .rounding = "(double)",
                      .leaf = "Leaf",
                      .throws = true}) {}

  std::string string(std::string_view text) const override { return unicode_string(text); }

  std::string function(const Function& function) override {
    start_function(function, 2);
    std::vector<std::string> parameters;
    for (const std::string& name : function.parameters) {
      if (name != "host") parameters.push_back(pascal_case(name) + " " + parameter_name(name));
    }
    static constexpr std::array results = {"void", "bool", "State"};
    return definition(
               fmt::format("{} {}({})", results.at(static_cast<std::size_t>(function.result)),
                           function_name(function.name), fmt::join(parameters, ", ")),
               function.body) +
           std::exchange(tables_, {});
  }

 private:
  // A state's own function keeps its underscore, so that it can meet no other name.
  std::string function_name(const std::string& name) const override {
    const std::string verb = name.substr(0, name.find('_'));
    if (!is_listed(" offer poll weigh enter exit begin ", verb)) return pascal_case(name);
    return pascal_case(verb) + name.substr(verb.size());
  }

  std::string parameter_name(const std::string& name) const override {
    return name == "event" ? "e" : name;
  }

  // An array written in place would be allocated at each event.
  std::string list(const std::string& items) override {
    std::string name = fmt::format("Next{}", ++table_count_);
    tables_ += fmt::format("    static readonly int[] {} = {{{}}};\n", name, items);
    return name;
  }

  std::string call_host(Sort sort, const std::string& method,
                        const std::string& arguments) override {
    if (!is_listed(more_unity_methods, method)) return Printer::call_host(sort, method, arguments);
    helpers_.insert("unity_message");
    return "Call" + method + "()";
  }

  std::string tables_;
  int table_count_ = 0;
};

void add_csharp_host(Source& source, Notes& notes) {
  const std::string indent = "        ";
  source.add_host(
      indent, "Act", [&](Sort sort, const std::string& method, const Parameters& parameters) {
        const char* const type = sort == Sort::guard   ? "bool"
                                 : sort == Sort::sense ? "double"
                                                       : "void";
        if (!is_listed(more_unity_methods, method)) {
          Source::Words words;
          for (const auto& [name, optional] : parameters) {
            words.push_back((optional ? "double? " : "double ") + name);
          }
          return fmt::format("{} {}({});", type, method, fmt::join(words, ", "));
        }
        notes.push_back(fmt::format(
            "{0} means something else to Unity, so a host there defines {0}_() instead", method));
        source.part("calls_in_unity") +=
            fmt::format("    {0} Call{1}() => host.{1}_();\n", type, method);
        source.part("calls_elsewhere") +=
            fmt::format("    {0} Call{1}() => host.{1}();\n", type, method);
        return fmt::format(
            "#if UNITY_5_3_OR_NEWER\n{0}{1} {2}_();\n{0}#else\n{0}{1} {2}();\n{0}#endif", indent,
            type, method);
      });
}

std::string csharp_file(const Chart& chart, Notes& notes) {
  const std::string indent = "    ";
  const Identifiers names = csharp_identifiers(chart);
  CsharpPrinter printer(chart, names);
  Source source(chart, names, printer, 1, notes);
  source.add_enums([&](Sort sort, const Source::Words& words) {
    const bool is_public = sort <= Sort::channel || sort == Sort::label;
    return source.listing(
        indent, fmt::format("{}enum {} {{", is_public ? "public " : "", printer.type(sort)), words,
        "}");
  });
  source.add_tables([&](const std::string& name, const std::string& type,
                        const Source::Words& items) {
    return source.listing(
        indent, fmt::format("static readonly {}[] {} = {{", type, pascal_case(name)), items, "};");
  });
  add_csharp_host(source, notes);
  source.add_numbers([](const std::string& word, bool is_whole, const std::string& value) {
    return fmt::format("        public const {} {} = {};", is_whole ? "long" : "double", word,
                       value);
  });
  const Names& variables = chart.index().variables;
  source.part("variables") =
      source.declarations(Sort::variable, variables, [](const std::string& word, VariableId) {
        return fmt::format("        public long {};", word);
      });
  for (VariableId id = 0; id < variables.size(); ++id) {
    const std::string& word = names.of(Sort::variable, id);
    source.part("copy_variables") +=
        fmt::format("            Variables.{0} = other.Variables.{0};\n", word);
    source.part("rewrite_variables") +=
        fmt::format("            Variables.{0} = change(Variables.{0});\n", word);
  }
  return source.fill(
      {csharp_interface(), csharp_snapshot(), csharp_machinery(), csharp_features()});
}

}  // namespace

Identifiers csharp_identifiers(const Chart& chart) {
  return {chart, is_reserved_in_csharp, spell_in_csharp};
}

}  // namespace code

std::string write_csharp(const Chart& chart, Notes& notes) {
  return code::csharp_file(chart, notes);
}

}  // namespace evochart::hsm

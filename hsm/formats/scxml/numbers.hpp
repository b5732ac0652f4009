// Reads and writes the marks by which a document holds a chart's senses, named numbers, tick length
// and arguments.
#pragma once

#include <string>

#include "hsm/build/outline.hpp"
#include "hsm/formats/scxml/content.hpp"

namespace evochart::hsm::scxml {

/// Gives <scxml> the attributes that name the chart's senses, its tick length, and the event that
/// stands for the offer to its `when` rules.
void write_number_marks(const Chart& chart, Element& document);
/// Adds the senses and the tick length to `outline`, and tells `content` of them.
void read_number_marks(const Element& document, ContentReader& content, Outline& outline);

/// A <data> that is marked as a constant.
Element number_element(const NamedNumber& number);
bool is_named_number(const Element& data);
NamedNumber read_named_number(const Element& data, const ContentReader& content);

/// An <evochart:do>, with an <evochart:argument> for each argument.
Element activity_element(const Activity& activity);
Activity read_activity(const Element& element, const ContentReader& content);

/// The value of a <send>'s `delay`. Without a tick length, a tick is a millisecond.
std::string delay_text(Tick ticks, const TickLength& tick);

}  // namespace evochart::hsm::scxml

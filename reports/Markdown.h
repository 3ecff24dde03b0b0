// Text from logs and users, made safe to put in Markdown.
#pragma once

#include "reports/Table.h"

namespace lanefuzz {

/// One line of inline code. Nothing inside is markup, a link or a mention.
std::string codeSpan(StringRef Text);

/// A fenced block that nothing in Text can close.
std::string codeBlock(StringRef Text, StringRef Language = "");

/// One line of prose, with every character that could start markup escaped.
std::string markdownText(StringRef Text);

/// One line with no escapes in it, so that it can also be copied as plain text: Text as it is if
/// nothing in it is markup, and otherwise as inline code.
std::string plainOrCode(StringRef Text);

/// The cells are Markdown already. The first row is the heading; Align is as for textTable().
std::string markdownTable(ArrayRef<TableRow> Rows, StringRef Align);

/// An http or https address with no space or control character: safe to make a link of.
bool isWebAddress(StringRef Text);

/// Text within about Limit bytes: whole lines from its start, and a line that says what is left
/// out.
std::string excerpt(StringRef Text, size_t Limit);

} // namespace lanefuzz

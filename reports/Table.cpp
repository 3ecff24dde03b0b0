#include "reports/Table.h"

#include "harness/support/Text.h"

namespace lanefuzz {

std::string textTable(ArrayRef<TableRow> Rows, StringRef Align, unsigned Width) {
  constexpr size_t NarrowestLastColumn = 16;
  std::vector<size_t> Widths(Align.size());
  for (const TableRow &Row : Rows)
    for (auto [Widest, Cell] : llvm::zip(Widths, Row))
      Widest = std::max(Widest, Cell.size());

  std::string Text;
  for (const TableRow &Row : Rows) {
    std::string Line;
    for (auto [I, Raw] : llvm::enumerate(Row)) {
      bool Cut = Width && I + 1 == Align.size();
      size_t Room = std::max<size_t>(Width, Line.size() + NarrowestLastColumn) - Line.size();
      std::string Cell = oneLine(Raw, Cut ? Room : SIZE_MAX);
      std::string Padding(Widths[I] - std::min(Widths[I], Cell.size()), ' ');
      Line += (Align[I] == 'r' ? Padding + Cell : Cell + Padding) + "  ";
    }
    Text += StringRef(Line).rtrim().str() + '\n';
  }
  return Text;
}

} // namespace lanefuzz

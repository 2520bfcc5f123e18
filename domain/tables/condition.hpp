#pragma once

#include "domain/tables/row_builder.hpp"

namespace ordercast::tables {

// What every row of a compare-and-set write must look like beforehand.
class Condition {
 public:
  static Condition absent() { return {}; }
  // The row exists and its cells have these values. Throws InvalidInput.
  static Condition matching(const Schema& schema, ColumnValues values);

  bool holds_for(const Cells& live) const;

 private:
  struct Expectation {
    int column = 0;
    std::string qualifier;
    // Serialized; none expects the cell to be unset.
    std::optional<std::string> value;
  };

  bool wants_absence_ = true;
  std::vector<Expectation> expectations_;
};

// Moves a conditional write to just after everything that its row holds, whatever the clocks say.
void stamp_after(Cells& change, const Cells& stored);

}  // namespace ordercast::tables

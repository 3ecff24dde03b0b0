#pragma once

namespace lanefuzz {

class Builder;

/// Has B's finished kernel write to bytes that it has read, as code that works in place does. A
/// backend that merges, narrows or folds a load must then keep it ahead of that store.
void workInPlace(Builder &B);

} // namespace lanefuzz

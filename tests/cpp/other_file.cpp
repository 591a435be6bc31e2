// A type of this file alone, which is spelt as one in mistakes_test.cpp is.
#include <tenet/tenet.hpp>

namespace {
struct Mood {
    int level;
};
} // namespace
TN_STRUCT(Mood, TN_COMPONENT, &Mood::level);

// Private. The names of shapes and members, from how a description spelt them.
#ifndef TENET_CPP_NAMES_HPP
#define TENET_CPP_NAMES_HPP

#include "../type.h"

#include <array>

namespace tenet::detail {

inline constexpr size_t longest_name = 119;

struct Name {
    std::array<char, 128> text; // padded with zeros, as tn_key_ needs
    size_t length;

    constexpr void add(char character) {
        if (length < longest_name) text[length] = character;
        length++;
    }
};

constexpr bool is_letter(char character) {
    return character == '_' || (character >= '0' && character <= '9') || (character >= 'A' && character <= 'Z') ||
           (character >= 'a' && character <= 'z') || (character & 0x80);
}

// In a type as it is written, these marks are all that tells Slot<Mesh> from Slot<Mesh *>, or Row<1> from Row<-1>.
constexpr const char *word_for(char mark) {
    if (mark == '*') return "_ptr";
    if (mark == '&') return "_ref";
    return mark == '-' ? "_minus" : "";
}

template <size_t N> constexpr Name shape_name(const char (&written)[N], bool is_type) {
    Name name{};
    for (size_t i = 0; i < N; i++) {
        for (const char *word = is_type ? word_for(written[i]) : ""; *word; word++) name.add(*word);
        if (!is_letter(written[i])) continue;
        if (name.length && !is_letter(written[i - 1])) name.add('_');
        name.add(written[i]);
    }
    return name;
}

// A type's hold on the name that its spelling gave it. The library knows a struct by name and size alone, and no one
// file sees all of a program's types, so each joins this list before main, and a set-up looks there for two of a name.
class Claim {
  public:
    // With no name, it claims nothing.
    Claim(const char *name, const char *spelling, const char *file, bool is_resource) noexcept
        : name_(name), spelling_(spelling), file_(file), is_resource_(is_resource), next_(first_) {
        if (name) first_ = this;
    }
    // A shared library may be unloaded.
    ~Claim() {
        for (Claim **link = &first_; name_ && *link; link = &(*link)->next_) {
            if (*link != this) continue;
            *link = next_;
            return;
        }
    }
    Claim(const Claim &) = delete;
    Claim &operator=(const Claim &) = delete;

    // Whether two types have a name that `is_used`, or that may be a cache's. If so, it says which.
    template <class IsUsed> static bool find_clash(IsUsed is_used, char *message, size_t size) {
        for (const Claim *one = first_; one; one = one->next_) {
            if (!one->is_resource_ && !is_used(one->name_)) continue;
            for (const Claim *other = first_; other; other = other->next_) {
                if (!one->clashes_with(*other)) continue;
                (void)snprintf(message, size,
                               "%s in %s and %s in %s are two types, and would both be the shape %s; give one of them "
                               "another name with TN_STRUCT_AS",
                               other->spelling_, other->file_, one->spelling_, one->file_, one->name_);
                return true;
            }
        }
        return false;
    }

  private:
    // One description is claimed twice when it is of a header's unnamed namespace, or in two builds of a library.
    bool clashes_with(const Claim &other) const {
        return strcmp(name_, other.name_) == 0 &&
               (strcmp(spelling_, other.spelling_) != 0 || strcmp(file_, other.file_) != 0);
    }

    static inline Claim *first_ = nullptr;
    const char *name_, *spelling_, *file_;
    bool is_resource_;
    Claim *next_;
};

// Moves past one of a macro's arguments, as they were spelt, and returns the name in it: the last word of what starts
// with its first `&`, or else its own last word.
inline const char *take_word(char *&at) {
    char *start = at;
    bool is_quoted = false;
    for (int depth = 0; *at && (is_quoted || depth || *at != ','); at++) {
        is_quoted ^= *at == '"';
        if (!is_quoted) depth += (*at == '(' || *at == '<') - (*at == ')' || *at == '>');
    }
    if (*at) *at++ = '\0';
    char *address = strchr(start, '&');
    char *end = address ? address : start;
    for (int depth = 0; *end && (depth || (*end != ',' && *end != ')')); end++) depth += (*end == '<') - (*end == '>');
    while (end > start && !is_letter(end[-1])) end--;
    *end = '\0';
    while (end > start && is_letter(end[-1])) end--;
    return end;
}

} // namespace tenet::detail

#endif

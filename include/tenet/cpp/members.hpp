// Private. What the compiler can tell of a member that is an array, or a struct that has not been described.
#ifndef TENET_CPP_MEMBERS_HPP
#define TENET_CPP_MEMBERS_HPP

#include "../type.h"

#include <array>
#include <type_traits>
#include <utility>

namespace tenet::detail {

template <class M> struct Elements { using Element = void; };
template <class E, size_t N> struct Elements<E[N]> { using Element = std::remove_cv_t<E>; };
template <class E, size_t N> struct Elements<std::array<E, N>> { using Element = std::remove_cv_t<E>; };

// It initialises a member of the type S, and of no other.
template <class S, size_t> struct Only {
    template <class To, class = std::enable_if_t<std::is_same_v<To, S>>> operator To() const;
};

template <class M, class S, size_t... I>
auto takes_only(std::index_sequence<I...>) -> decltype(M{Only<S, I>()...}, std::true_type());
template <class M, class S> std::false_type takes_only(...);

// The ways in which a class with constructors gives its first coordinate.
template <class M> using ByName = decltype(std::declval<M &>().x);
template <class M> using ByCapital = decltype(std::declval<M &>().X);
template <class M> using ByCall = decltype(std::declval<M &>().x());
template <class M> using ByIndex = decltype(std::declval<M &>()[0]);

template <template <class> class Way, class M, class S, class = void> inline constexpr bool gives = false;
template <template <class> class Way, class M, class S>
inline constexpr bool gives<Way, M, S, std::void_t<Way<M>>> = std::is_same_v<std::decay_t<Way<M>>, S>;

// Whether M is seen to be one to four of S, and nothing else.
template <class M, class S> constexpr bool is_made_of() {
    if constexpr (std::is_scalar_v<M> || sizeof(M) % sizeof(S) != 0 || sizeof(M) > 4 * sizeof(S)) {
        return std::is_same_v<M, S>;
    } else if constexpr (std::is_array_v<M>) {
        return is_made_of<typename Elements<M>::Element, S>();
    } else if constexpr (std::is_aggregate_v<M>) {
        return decltype(takes_only<M, S>(std::make_index_sequence<sizeof(M) / sizeof(S)>()))::value;
    } else {
        return gives<ByName, M, S> || gives<ByCapital, M, S> || gives<ByCall, M, S> || gives<ByIndex, M, S>;
    }
}

template <class M, class... Ss> constexpr bool wraps_one_of() {
    return ((sizeof(M) == sizeof(Ss) && is_made_of<M, Ss>()) || ...);
}

// The tn_field's `c_type_`, with which the library reads the member as what it is, or refuses it.
template <class M> constexpr uint8_t c_type_of(tn_field_type told) {
    using Element = typename Elements<M>::Element;
    if constexpr (std::is_scalar_v<M>) {
        return tn_c_type_of_<M>::value_;
    } else if constexpr (!std::is_void_v<Element>) {
        return tn_c_type_of_<Element[1]>::value_;
    } else {
        if (told != TN_NUMBER && told != TN_PRECISE && told != TN_INTEGER && told != TN_UNSIGNED) return TN_C_OTHER_;
        if (wraps_one_of<M, float, double>()) return TN_C_FLOATING_;
        if (wraps_one_of<M, uint8_t, uint16_t, unsigned, unsigned long, unsigned long long>()) return TN_C_UNSIGNED_;
        return wraps_one_of<M, int8_t, int16_t, int, long, long long>() ? TN_C_SIGNED_ : TN_C_OTHER_;
    }
}

// `member` is here so that the compiler's message names it.
template <auto member, class M, tn_field_type told> constexpr void check_told_type() {
    static_assert(told != TN_VECTOR || is_made_of<M, float>(),
                  "a TN_VECTOR is two to four floats, and this member is not: leave out tenet::as, and describe a "
                  "struct with a TN_STRUCT of the kind TN_ITEM");
    static_assert(std::is_void_v<typename Elements<M>::Element> ||
                      (told != TN_NUMBER && told != TN_PRECISE && told != TN_INTEGER && told != TN_UNSIGNED),
                  "this member is an array, and no one number: leave out tenet::as");
}

} // namespace tenet::detail

#endif

// Describing C++ structs, which stay as they are. Each macro belongs in the global namespace, usually in a header.
//
//     TN_STRUCT(game::Body, TN_COMPONENT, &game::Body::mass, tenet::not_state(&game::Body::handle));
#ifndef TENET_CPP_DESCRIBE_HPP
#define TENET_CPP_DESCRIBE_HPP

#include "members.hpp"
#include "names.hpp"

#include <array>
#include <new>
#include <tuple>
#include <type_traits>

// Takes a tn_shape_kind, and then the members. Their types are seen, and their initialisers are the defaults. The
// shape is named as T is written, so game::Body is "game_Body" and Pool<int> is "Pool_int".
#define TN_STRUCT(T, ...) TN_DESCRIPTION_(T, #T, true, #__VA_ARGS__, __VA_ARGS__)
// The same, where content knows the shape by another name.
#define TN_STRUCT_AS(T, name, ...) TN_DESCRIPTION_(T, name, false, #__VA_ARGS__, __VA_ARGS__)
// Takes the enumerators, so that saves and dumps have words. An enum that is not described is an integer.
#define TN_ENUM(E, ...) TN_DESCRIPTION_(E, "", false, #__VA_ARGS__, __VA_ARGS__)
// Takes over what TN_DESCRIBE or a generated header says of T.
#define TN_C_STRUCT(T, kind)                                  \
    template <> struct tn_description<T> {                    \
        TN_ONLY_PLAIN_DATA_(T);                               \
        static constexpr auto parts_ = std::make_tuple(kind); \
        static const tn_type *c_type_() {                     \
            return &T##_type;                                 \
        }                                                     \
        static uint64_t c_key_() {                            \
            return T##_key_();                                \
        }                                                     \
    }

// What those macros specialise. Make it a friend to describe private members. It is outside our namespace so that a
// game's own `Entity` or `Step` is not taken for ours.
template <class T> struct tn_description {};

namespace tenet {

// Specialise it as true for a component that comes and goes often.
template <class T> inline constexpr bool is_sparse = false;

namespace detail {
enum class Role { by_its_type, as_told, not_state };

template <Role R, class Pointer> struct Member {
    Pointer pointer;
    const char *name;
    tn_field_type type;
    const char *detail;
    const tn_type *item;
};

template <class M, class T> constexpr auto member(M T::*pointer) {
    return Member<Role::by_its_type, M T::*>{pointer, nullptr, TN_NUMBER, nullptr, nullptr};
}

template <Role R, class Pointer> constexpr auto member(Member<R, Pointer> given) {
    return given;
}

template <class... Arguments> struct Construction { std::tuple<Arguments...> arguments; };
} // namespace detail

// A pointer or a handle into the engine, as with TN_NOT_STATE.
template <class M, class T> constexpr auto not_state(M T::*pointer) {
    return detail::Member<detail::Role::not_state, M T::*>{pointer, nullptr, TN_NUMBER, nullptr, nullptr};
}

// A member whose type does not say what it is: a link, a list, or a struct that is a vector. See tn_field.
template <class M, class T>
constexpr auto as(tn_field_type type, M T::*pointer, const char *words = nullptr, const tn_type *item = nullptr) {
    return detail::Member<detail::Role::as_told, M T::*>{pointer, nullptr, type, words, item};
}

// A member that content knows by another name.
template <class Given> constexpr auto named(const char *name, Given given) {
    auto member = detail::member(given);
    member.name = name;
    return member;
}

// For a struct with no default constructor: its defaults are what these arguments make.
template <class... Arguments> constexpr auto constructed_with(Arguments... arguments) {
    return detail::Construction<Arguments...>{{arguments...}};
}

// T's description, for the C functions. It lasts as long as the program, and any thread may ask.
template <class T> const tn_type *type();

// The same for one line of a declaration.
template <class... Ts> tn_types types() {
    static_assert(sizeof...(Ts) <= TN_MOST_TYPES, "a line of a declaration has at most TN_MOST_TYPES shapes");
    return {{type<Ts>()...}};
}

// ---- Private from here on ----

#define TN_ONLY_PLAIN_DATA_(T)                                                                                 \
    static_assert(std::is_trivially_copyable_v<T>,                                                             \
                  #T " is not plain data: Tenet copies it as bytes, so it may have no destructor, no virtual " \
                     "function, and no member such as std::string or std::vector")

#define TN_DESCRIPTION_(T, name, is_type, spelling, ...)                                                               \
    template <> struct tn_description<T> {                                                                             \
        TN_ONLY_PLAIN_DATA_(T);                                                                                        \
        static constexpr auto name_ = ::tenet::detail::shape_name(name, is_type);                                      \
        static_assert(name_.length <= ::tenet::detail::longest_name,                                                   \
                      "this name is too long for a shape: give a shorter one to TN_STRUCT_AS");                        \
        [[maybe_unused]] static constexpr char spelling_[] = spelling;                                                 \
        static constexpr auto parts_ = std::make_tuple(__VA_ARGS__);                                                   \
        [[maybe_unused]] static inline ::tenet::detail::Claim claim_{                                                  \
            (is_type) ? name_.text.data() : nullptr, #T, __FILE__, ::tenet::detail::is_resource(std::get<0>(parts_))}; \
    }

namespace detail {

template <class T, class = void> inline constexpr bool is_described = false;
template <class T> inline constexpr bool is_described<T, std::void_t<decltype(tn_description<T>::parts_)>> = true;

template <class T, class = void> inline constexpr bool is_from_c = false;
template <class T> inline constexpr bool is_from_c<T, std::void_t<decltype(tn_description<T>::c_type_())>> = true;

template <class First> constexpr bool is_resource([[maybe_unused]] First part) noexcept {
    if constexpr (std::is_same_v<First, tn_shape_kind>) return part == TN_RESOURCE;
    return false;
}

template <class Part> inline constexpr bool is_construction = false;
template <class... Arguments> inline constexpr bool is_construction<Construction<Arguments...>> = true;

template <class Parts> inline constexpr bool has_construction = false;
template <class... Parts>
inline constexpr bool has_construction<const std::tuple<Parts...>> = (is_construction<Parts> || ...);

template <class T>
inline constexpr bool has_defaults =
    is_from_c<T> || std::is_default_constructible_v<T> || has_construction<decltype(tn_description<T>::parts_)>;

template <class T> constexpr void need_defaults() {
    static_assert(has_defaults<T>, "this type has no default constructor, so it has no defaults: add "
                                   "tenet::constructed_with(arguments) to its TN_STRUCT");
}

template <class T> constexpr tn_shape_kind kind_of() {
    static_assert(is_described<T>, "Tenet has not been told of this type: describe it with TN_STRUCT");
    return std::get<0>(tn_description<T>::parts_);
}

template <class T> const char *name_of() {
    static_assert(kind_of<T>() != TN_ITEM, "a TN_ITEM is only ever a part of another struct");
    if constexpr (is_from_c<T>) {
        return tn_description<T>::c_type_()->name;
    } else {
        return tn_description<T>::name_.text.data();
    }
}

template <class T> uint64_t key_of() {
    if constexpr (is_from_c<T>) {
        return tn_description<T>::c_key_();
    } else {
        return tn_key_(name_of<T>(), tn_description<T>::name_.length, sizeof(T));
    }
}

template <class M> constexpr tn_field_type type_of_member() {
    using Element = typename Elements<M>::Element;
    if (std::is_same_v<M, bool>) return TN_FLAG;
    if (std::is_floating_point_v<M>) return TN_NUMBER;
    if (std::is_enum_v<M> && is_described<M>) return TN_WORD;
    if (std::is_enum_v<M> || std::is_integral_v<M>) return TN_INTEGER;
    if (std::is_same_v<M, tn_entity>) return TN_ENTITY;
    if (std::is_same_v<M, tn_text>) return TN_TEXT;
    if (std::is_same_v<M, tn_being>) return TN_REF;
    if (std::is_same_v<M, tn_asset>) return TN_ASSET;
    if (std::is_same_v<Element, char>) return TN_CHARS;
    if (std::is_same_v<Element, float> && sizeof(M) >= sizeof(float[2]) && sizeof(M) <= sizeof(float[4]))
        return TN_VECTOR;
    return std::is_void_v<Element> ? TN_RECORD : TN_FIXED_ARRAY;
}

template <class E> const tn_type *item_type();

template <class M> tn_field field_of() {
    constexpr tn_field_type kind = type_of_member<M>();
    static_assert(!std::is_pointer_v<M>, "a pointer cannot be saved or hashed: describe it with tenet::not_state");
    static_assert(kind != TN_RECORD || is_described<M> || std::is_pointer_v<M>,
                  "a member's own type has not been described: give it a TN_STRUCT of the kind TN_ITEM");
    tn_field field{};
    field.name = "";
    field.type = kind;
    field.size = sizeof(M);
    field.c_type_ = tn_c_type_of_<M>::value_;
    if constexpr (kind == TN_FIXED_ARRAY) field.item = item_type<typename Elements<M>::Element>();
    if constexpr (is_described<M>) field.item = type<M>();
    return field;
}

template <class T> tn_type type_with(const tn_field *fields) {
    tn_type made{};
    made.name = "";
    made.kind = TN_ITEM;
    made.size = sizeof(T);
    made.alignment = alignof(T);
    made.fields = fields;
    return made;
}

template <class E> const tn_type *item_type() {
    if constexpr (is_described<E>) {
        return type<E>();
    } else {
        static const std::array<tn_field, 2> fields = {field_of<E>(), {}};
        static const tn_type item = type_with<E>(fields.data());
        return &item;
    }
}

// A tn_type with all that it points at. There is one for each T, which starts as zero, padding and all.
template <class T> struct Described {
    using Told = tn_description<T>;
    static constexpr size_t count = std::tuple_size_v<decltype(Told::parts_)>;

    alignas(T) unsigned char defaults[sizeof(T)];
    char spelling[sizeof Told::spelling_];
    tn_field fields[count + 1];
    tn_word words[count + 1];
    tn_type whole;

    template <size_t I, Role R, class M, class Holder>
    void describe(Member<R, M Holder::*> member, const char *spelt, tn_field *&next) {
        tn_field &field = *next++;
        if constexpr (R == Role::by_its_type) {
            field = field_of<std::remove_cv_t<M>>();
        } else {
            field.type = member.type;
            field.size = sizeof(M);
            field.detail = member.detail;
            field.item = member.item;
            field.is_not_state = R == Role::not_state;
        }
        if constexpr (R == Role::as_told) {
            constexpr auto told = std::get<I>(Told::parts_);
            check_told_type<told.pointer, std::remove_cv_t<M>, told.type>();
            field.c_type_ = c_type_of<std::remove_cv_t<M>>(told.type);
        }
        const volatile void *place = &(reinterpret_cast<const T *>(defaults)->*member.pointer);
        field.offset = static_cast<uint32_t>(static_cast<const volatile unsigned char *>(place) - defaults);
        field.name = member.name ? member.name : spelt;
    }

    template <class... Arguments> void construct(Arguments... arguments) {
        if constexpr (std::is_constructible_v<T, Arguments...>) {
            new (defaults) T(arguments...);
        } else {
            new (defaults) T{arguments...};
        }
    }

    template <size_t I> void describe_part([[maybe_unused]] const char *spelt, [[maybe_unused]] tn_field *&next) {
        constexpr auto part = std::get<I>(Told::parts_);
        if constexpr (is_construction<std::decay_t<decltype(part)>>) {
            std::apply([this](auto... arguments) { this->construct(arguments...); }, part.arguments);
        } else {
            describe<I>(member(part), spelt, next);
        }
    }

    template <size_t... I> void describe_struct(char *at, std::index_sequence<I...> /*parts after the kind*/) {
        if constexpr (std::is_default_constructible_v<T>) construct();
        if constexpr (kind_of<T>() == TN_RESOURCE) need_defaults<T>();
        take_word(at);
        [[maybe_unused]] tn_field *field = fields;
        (describe_part<I + 1>(take_word(at), field), ...);
        whole.name = Told::name_.text.data();
        whole.kind = kind_of<T>();
        whole.defaults = defaults;
        whole.is_sparse = is_sparse<T>;
    }

    template <class... Values> void describe_enum(char *at, Values... values) {
        tn_word *word = words;
        ((*word++ = tn_word{take_word(at), static_cast<int64_t>(values)}), ...);
        fields[0].name = "";
        fields[0].type = TN_WORD;
        fields[0].size = sizeof(T);
        fields[0].words = words;
        fields[0].c_type_ = tn_c_type_of_<T>::value_;
    }

    const tn_type *fill() {
        whole = type_with<T>(fields);
        memcpy(spelling, Told::spelling_, sizeof spelling);
        if constexpr (std::is_enum_v<T>) {
            std::apply([this](auto... values) { this->describe_enum(spelling, values...); }, Told::parts_);
        } else {
            describe_struct(spelling, std::make_index_sequence<count - 1>());
        }
        return &whole;
    }
};

} // namespace detail

template <class T> const tn_type *type() {
    static_assert(detail::is_described<T>, "Tenet has not been told of this type: describe it with TN_STRUCT");
    if constexpr (detail::is_from_c<T>) {
        return tn_description<T>::c_type_();
    } else {
        static detail::Described<T> described;
        static const tn_type *const filled = described.fill();
        return filled;
    }
}

} // namespace tenet

#endif

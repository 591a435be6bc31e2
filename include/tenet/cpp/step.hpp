// The verbs, by type. Each does what its namesake in step.h or message.h does, with the same rights and threads.
#ifndef TENET_CPP_STEP_HPP
#define TENET_CPP_STEP_HPP

#include "../message.h"
#include "describe.hpp"

#include <functional>

// The order is that of the handles' bits, which is the same on every machine.
constexpr bool operator<(tn_entity one, tn_entity other) {
    return one.bits < other.bits;
}

constexpr bool operator==(tn_entity one, tn_entity other) {
    return one.bits == other.bits;
}

constexpr bool operator!=(tn_entity one, tn_entity other) {
    return one.bits != other.bits;
}

template <> struct std::hash<tn_entity> {
    size_t operator()(tn_entity entity) const noexcept {
        return std::hash<uint64_t>()(entity.bits);
    }
};

namespace tenet {

using Entity = tn_entity;

// A step's signals of one kind, for a range loop. As a system's parameter, it declares that the system consumes them.
template <class T> struct Signals {
    const T *items;
    int count;

    const T *begin() const {
        return items;
    }
    const T *end() const {
        return items + count;
    }
};

// A step that only reads. It owns nothing, and converts to the pointer that the C functions take.
// That of a missing or omitted world is false: it finds nothing, and each change gives TN_BAD_ARGUMENT, or none.
class Reader {
  public:
    Reader(const tn_step *step) : dt(step ? step->dt : 0), step_(step) {
    }
    operator const tn_step *() const {
        return step_;
    }
    explicit operator bool() const {
        return step_ != nullptr;
    }

    // This world's step, counted from 1. It is no copy, since a reader or a writer is kept from tick to tick.
    int64_t tick() const {
        return step_ ? step_->tick : 0;
    }
    template <class T> tn_shape shape() const {
        return step_ ? tn_shape_for_(step_, detail::key_of<T>(), detail::name_of<T>()) : tn_shape{};
    }
    template <class T> const T *look(Entity entity) const {
        return reach<T>(entity, TN_MAY_READ_);
    }
    template <class T> const T *previous(Entity entity) const {
        return step_ ? static_cast<const T *>(tn_previous_by_shape(step_, entity, shape<T>())) : nullptr;
    }
    template <class T> const T *resource() const {
        return reach_resource<T>(TN_MAY_READ_);
    }
    template <class T> Signals<T> signals() const {
        Signals<T> found{};
        if (step_) found.items = static_cast<const T *>(tn_signals_by_shape(step_, shape<T>(), &found.count));
        return found;
    }
    bool alive(Entity entity) const {
        return step_ && tn_alive(step_, entity);
    }

    // Calls `visit` for each entity that has the components among its parameters, which are as a system's.
    // One that would be written gives TN_READ_ONLY.
    template <class Visit> tn_status each(Visit &&visit) const;

    // A copy, so that a loop which writes floats need not read it again.
    float dt;

  protected:
    template <class T> T *reach(Entity entity, int right) const {
        if (!step_) return nullptr;
        return static_cast<T *>(tn_reach_(step_, entity, detail::key_of<T>(), sizeof(T), right, detail::name_of<T>()));
    }
    template <class T> T *reach_resource(int right) const {
        if (!step_) return nullptr;
        return static_cast<T *>(tn_resource_(step_, detail::key_of<T>(), right, detail::name_of<T>()));
    }

  private:
    const tn_step *step_;
};

// A step that may change its world.
class Step : public Reader {
  public:
    Step(tn_step *step) : Reader(step), changing_(step) {
    }
    operator tn_step *() const {
        return changing_;
    }

    template <class T> T *edit(Entity entity) const {
        return reach<T>(entity, TN_MAY_WRITE_);
    }
    template <class T> T *edit_resource() const {
        return reach_resource<T>(TN_MAY_WRITE_);
    }
    template <class T> tn_status grant(Entity entity, const T &value) const {
        if (!changing_) return TN_BAD_ARGUMENT;
        return tn_grant_(changing_, entity, detail::key_of<T>(), &value, detail::name_of<T>());
    }
    // A new component has its defaults, and an old one is left alone.
    template <class T> tn_status grant(Entity entity) const {
        detail::need_defaults<T>();
        if (!changing_) return TN_BAD_ARGUMENT;
        return tn_grant_(changing_, entity, detail::key_of<T>(), nullptr, detail::name_of<T>());
    }
    template <class T> tn_status revoke(Entity entity) const {
        if (!changing_) return TN_BAD_ARGUMENT;
        return tn_revoke_(changing_, entity, detail::key_of<T>(), detail::name_of<T>());
    }

    // An entity with these components, on top of the being's.
    template <class... Ts> Entity spawn(tn_being being, const Ts &...values) const {
        static_assert(sizeof...(Ts) <= TN_MOST_OVERRIDES, "a spawn takes at most TN_MOST_OVERRIDES; grant the rest");
        Entity entity{};
        tn_spawn_desc desc{};
        desc.being = being;
        desc.entities = &entity;
        [[maybe_unused]] tn_override *next = desc.overrides;
        ((*next++ = tn_override{shape<Ts>(), &values}), ...);
        tn_spawn_with(changing_, &desc);
        return entity;
    }
    template <class... Ts> Entity spawn(const Ts &...values) const {
        return spawn(tn_being{}, values...);
    }
    tn_status destroy(Entity entity) const {
        return changing_ ? tn_destroy(changing_, entity) : TN_BAD_ARGUMENT;
    }

    template <class T> tn_status publish(const T &signal) const {
        if (!changing_) return TN_BAD_ARGUMENT;
        const uint64_t key = detail::key_of<T>();
        return tn_send_(changing_, tn_publish_by_shape, ~key, key, sizeof(T), &signal, detail::name_of<T>());
    }
    template <class T> tn_status post(const T &event) const {
        if (!changing_) return TN_BAD_ARGUMENT;
        const uint64_t key = detail::key_of<T>();
        return tn_send_(changing_, tn_post_by_shape, key, key, sizeof(T), &event, detail::name_of<T>());
    }
    template <class T> tn_status emit(const T &event) const {
        return changing_ ? tn_emit_by_shape(changing_, shape<T>(), &event) : TN_BAD_ARGUMENT;
    }

    // As a reader's, and `visit` may write, spawn, grant and destroy. A writer's changes move components at once, so
    // there it is given copies, and what it changed in them is stored when it returns.
    template <class Visit> tn_status each(Visit &&visit) const;

  private:
    tn_step *changing_;
};

} // namespace tenet

#endif

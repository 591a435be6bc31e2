// Systems from lambdas, whose parameters are their declaration. docs/cpp.md lists them.
#ifndef TENET_CPP_SYSTEMS_HPP
#define TENET_CPP_SYSTEMS_HPP

#include "../setup.h"
#include "step.hpp"

#include <exception>

namespace tenet {

// Leaves out the entities that have a T.
template <class T> struct Without {};

// Declares that the system publishes T. Call it with one.
template <class T> struct Publish {
    Step step;

    tn_status operator()(const T &signal) const {
        return step.publish(signal);
    }
};

// Declares a write of T, or a read of a const T, on any entity. Call it with one, for its T or nullptr.
template <class T> struct Access {
    Step step;

    T *operator()(Entity entity) const {
        if constexpr (std::is_const_v<T>) {
            return step.look<std::remove_const_t<T>>(entity);
        } else {
            return step.edit<T>(entity);
        }
    }
};

namespace detail {
template <class Work, class Fail>
void attempt([[maybe_unused]] const char *who, Work &&work, [[maybe_unused]] Fail fail) {
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
    char message[400];
    try {
        work();
        return;
    } catch (const std::exception &error) {
        (void)snprintf(message, sizeof message, "%s threw an exception: %s", who, error.what());
    } catch (...) {
        (void)snprintf(message, sizeof message, "%s threw something that is no std::exception", who);
    }
    fail(message);
#else
    work();
#endif
}
} // namespace detail

// Calls `work`. An exception, which must never pass through Tenet's C, fails the frame instead.
template <class Work> void guard(const tn_step *step, const char *who, Work &&work) {
    detail::attempt(who, work, [step](const char *message) { tn_fail_step(step, TN_UNCAUGHT_EXCEPTION, message); });
}

// The same round a callback for a C descriptor, as in `desc.on_update = tenet::guarded<update>`.
template <auto Function, class... Rest> void guarded(tn_step *step, Rest... rest) {
    guard(step, "a callback", [&] { Function(step, rest...); });
}

// ---- Private from here on ----

namespace detail {

struct Declaration {
    tn_system_desc desc;
    bool is_whole;

    template <class T> void add(tn_types &line) {
        for (const tn_type *&item : line.items) {
            if (item && item != type<T>()) continue;
            item = type<T>();
            return;
        }
        is_whole = false;
    }

    template <class T> void use() {
        add<std::remove_const_t<T>>(std::is_const_v<T> ? desc.reads : desc.writes);
    }
};

// What gives one parameter its value. `start` is called once in a step, `open` for each batch, and `at` for each call.
struct Source {
    static constexpr bool is_of_entity = false, selects = false;

    static void declare(Declaration & /*declaration*/) {
    }
    static bool start(tn_step * /*step*/) {
        return true;
    }
    static void open(const tn_batch & /*batch*/) {
    }
};

// T is const for a read.
template <class T, bool is_optional> struct Column : Source {
    using Shape = std::remove_const_t<T>;
    static_assert(kind_of<Shape>() <= TN_COMPONENT, "this parameter is no component. Take a resource by reference, "
                                                    "and a signal as tenet::Signals<T> or tenet::Publish<T>");
    static constexpr bool is_of_entity = true, selects = !is_optional;
    T *values = nullptr;

    static void declare(Declaration &declaration) {
        declaration.use<T>();
        declaration.add<Shape>(is_optional ? declaration.desc.query.optional : declaration.desc.query.with);
    }
    void open(const tn_batch &batch) {
        const int right = std::is_const_v<T> ? TN_MAY_READ_ : TN_MAY_WRITE_;
        values = static_cast<T *>(tn_column_(&batch, key_of<Shape>(), right, sizeof(T), name_of<Shape>()));
    }
    decltype(auto) at(const tn_batch & /*batch*/, int index) const {
        if constexpr (is_optional) {
            return values ? values + index : nullptr;
        } else {
            return values[index];
        }
    }
};

template <class T> struct Resource : Source {
    using Shape = std::remove_const_t<T>;
    T *value = nullptr;

    static void declare(Declaration &declaration) {
        declaration.use<T>();
    }
    bool start(tn_step *step) {
        const int right = std::is_const_v<T> ? TN_MAY_READ_ : TN_MAY_WRITE_;
        value = static_cast<T *>(tn_resource_(step, key_of<Shape>(), right, name_of<Shape>()));
        return value;
    }
    T &at(const tn_batch & /*batch*/, int /*index*/) const {
        return *value;
    }
};

// A parameter that is made of the step alone.
template <class P> struct OfStep : Source {
    Step step = nullptr;

    bool start(tn_step *running) {
        step = running;
        return true;
    }
    P at(const tn_batch & /*batch*/, int /*index*/) const {
        return P{step};
    }
};

// By the parameter with its const and reference taken off, and then as it was written.
template <class Bare, class P> struct Parameter {
    using Value = std::conditional_t<std::is_lvalue_reference_v<P>, std::remove_reference_t<P>, const Bare>;
    using From = std::conditional_t<kind_of<Bare>() == TN_RESOURCE, Resource<Value>, Column<Value, false>>;
};

template <class T, class P> struct Parameter<T *, P> { using From = Column<T, true>; };

template <class P> struct Parameter<Step, P> { using From = OfStep<Step>; };

template <class P> struct Parameter<Entity, P> {
    struct From : Source {
        static constexpr bool is_of_entity = true;
        static Entity at(const tn_batch &batch, int index) {
            return tn_entity_at(&batch, index);
        }
    };
};

template <class T, class P> struct Parameter<Without<T>, P> {
    struct From : Source {
        static constexpr bool is_of_entity = true;
        static void declare(Declaration &declaration) {
            declaration.add<T>(declaration.desc.query.without);
        }
        static Without<T> at(const tn_batch & /*batch*/, int /*index*/) {
            return {};
        }
    };
};

template <class T, class P> struct Parameter<Signals<T>, P> {
    struct From : OfStep<Step> {
        static void declare(Declaration &declaration) {
            declaration.add<T>(declaration.desc.consumes);
        }
        Signals<T> at(const tn_batch & /*batch*/, int /*index*/) const {
            return step.template signals<T>();
        }
    };
};

template <class T, class P> struct Parameter<Publish<T>, P> {
    struct From : OfStep<Publish<T>> {
        static void declare(Declaration &declaration) {
            declaration.add<T>(declaration.desc.publishes);
        }
    };
};

template <class T, class P> struct Parameter<Access<T>, P> {
    struct From : OfStep<Access<T>> {
        static void declare(Declaration &declaration) {
            declaration.use<T>();
        }
    };
};

// One parameter for one call through a writer. Only a component can move during the call.
template <class From> struct Copy {
    const From &source;
    const tn_batch &batch;
    int index;

    Copy(Step /*step*/, const From &from, const tn_batch &in, int at) : source(from), batch(in), index(at) {
    }
    decltype(auto) get() const {
        return source.at(batch, index);
    }
};

template <class T, bool is_optional> struct Copy<Column<T, is_optional>> {
    Copy(Step step, const Column<T, is_optional> &column, const tn_batch &batch, int index)
        : step_(step), entity_(tn_entity_at(&batch, index)), is_there_(column.values != nullptr) {
        if (!is_there_) return;
        memcpy(value_, column.values + index, sizeof(T));
        if constexpr (!std::is_const_v<T>) memcpy(before_, value_, sizeof(T));
    }
    ~Copy() {
        if constexpr (!std::is_const_v<T>) {
            if (is_there_ && memcmp(value_, before_, sizeof(T)) != 0) store();
        }
    }
    Copy(const Copy &) = delete;
    Copy &operator=(const Copy &) = delete;

    decltype(auto) get() {
        T *value = is_there_ ? reinterpret_cast<T *>(value_) : nullptr;
        if constexpr (is_optional) {
            return value;
        } else {
            return *value;
        }
    }

  private:
    void store() {
        auto *home = reinterpret_cast<unsigned char *>(step_.edit<T>(entity_));
        if (!home) return;
        // A member that only an edit or a grant has changed in the meantime keeps that change.
        for (const tn_field *field = type<T>()->fields; field && field->name; field++) {
            const uint32_t at = field->offset;
            if (memcmp(value_ + at, before_ + at, field->size) == 0) memcpy(value_ + at, home + at, field->size);
        }
        memcpy(home, value_, sizeof(T));
    }

    Step step_;
    Entity entity_;
    bool is_there_;
    alignas(T) unsigned char value_[sizeof(T)];
    unsigned char before_[std::is_const_v<T> ? 1 : sizeof(T)];
};

template <class... Sources> struct Caller {
    static constexpr bool is_of_entity = (Sources::is_of_entity || ...);
    static constexpr bool selects = (Sources::selects || ...);

    static Declaration declare(const tn_system_desc &desc) {
        Declaration declaration{desc, true};
        (Sources::declare(declaration), ...);
        return declaration;
    }

    // With no query, it visits the step's own. False if a resource was out of reach.
    template <bool copies = false, class Function>
    static bool run(tn_step *step, const tn_query *query, Function &function) {
        return run_from<copies>(step, query, function, Sources()...);
    }

    template <bool copies, class Function>
    static bool run_from(tn_step *step, [[maybe_unused]] const tn_query *query, Function &function,
                         Sources... sources) {
        if (!(sources.start(step) && ...)) return false;
        tn_batch batch{};
        if constexpr (is_of_entity) {
            while (query ? tn_next_in(step, query, &batch) : tn_next(step, &batch)) {
                (sources.open(batch), ...);
                for (int i = 0, count = batch.count; i < count; i++) {
                    if constexpr (copies) {
                        function(Copy<Sources>(step, sources, batch, i).get()...);
                    } else {
                        function(sources.at(batch, i)...);
                    }
                }
            }
        } else {
            function(sources.at(batch, 0)...);
        }
        return true;
    }
};

template <class R, class... Ps>
Caller<typename Parameter<std::decay_t<Ps>, Ps>::From...> caller_of(std::function<R(Ps...)>);

// std::function is only asked what the signature is. None is made.
template <class Function> using CallerOf = decltype(caller_of(std::function(std::declval<std::decay_t<Function>>())));

template <bool may_write, class Visit> tn_status each(tn_step *step, Visit &visit) {
    using Caller = CallerOf<Visit>;
    static_assert(Caller::is_of_entity, "`each` needs a component or an entity among its parameters");
    if (!step) return TN_BAD_ARGUMENT;
    const Declaration declaration = Caller::declare({});
    if (!declaration.is_whole) return tn_fail_step(step, TN_PAST_LIMIT, "`each` names too many components");
    if (const tn_type *written = declaration.desc.writes.items[0]; written && !may_write) {
        char message[256];
        (void)snprintf(message, sizeof message, "a reader's `each` would write %s; make it const, or use a writer",
                       written->name);
        return tn_fail_step(step, TN_READ_ONLY, message);
    }
    auto report = [](void *in, const tn_diagnostic *error) {
        tn_fail_step(static_cast<tn_step *>(in), error->status, error->message);
    };
    tn_query query;
    const tn_status status = tn_make_query(step->knowledge, &declaration.desc.query, tn_log{report, step}, &query);
    if (status != TN_OK) return status;
    // A writer has no `user`. Nor need a C callback, whose components stay in place, but copies do it no harm.
    if constexpr (may_write) {
        if (tn_is_exclusive(step) && !step->user)
            return Caller::template run<true>(step, &query, visit) ? TN_OK : TN_BAD_ARGUMENT;
    }
    return Caller::run(step, &query, visit) ? TN_OK : TN_BAD_ARGUMENT;
}

} // namespace detail

template <class Visit> tn_status Reader::each(Visit &&visit) const {
    return detail::each<false>(const_cast<tn_step *>(step_), visit);
}

template <class Visit> tn_status Step::each(Visit &&visit) const {
    return detail::each<true>(changing_, visit);
}

} // namespace tenet

#endif

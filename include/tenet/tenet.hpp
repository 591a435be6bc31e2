// Tenet's core for C++17: owners, typed verbs, and systems from lambdas. It throws nothing, and mixes freely with the C
// functions, whose rules for threads it keeps. A failure goes to the log, and leaves an owner empty or gives a status.
#ifndef TENET_TENET_HPP
#define TENET_TENET_HPP

#include "cpp/systems.hpp"
#include "tenet.h"

#include <memory>
#include <utility>

namespace tenet {

// Frees what it holds. It can be moved, and converts to the pointer that the C functions take, which may be null.
template <class T, void (*Free)(T *)> class Owner {
  public:
    Owner() = default;
    explicit Owner(T *owned) : owned_(owned) {
    }

    operator T *() const & {
        return owned_.get();
    }
    operator T *() const && = delete; // it would be freed before it was used
    T *get() const {
        return owned_.get();
    }
    T *release() {
        return owned_.release();
    }

  protected:
    // For a C function that may put another object in this one's place.
    template <class Call> tn_status lend(Call call) {
        T *lent = owned_.release();
        const tn_status status = call(&lent);
        owned_.reset(lent);
        return status;
    }

  private:
    struct Deleter {
        void operator()(T *owned) const {
            Free(owned);
        }
    };
    std::unique_ptr<T, Deleter> owned_;
};

// It must outlive each Setup and Runtime that uses it, so declare it before them.
using Knowledge = Owner<tn_knowledge, tn_knowledge_free>;

namespace detail {
using Message = std::array<char, 1024>;

inline void report(tn_log log, tn_severity severity, tn_status status, const char *message) {
    tn_diagnostic diagnostic{};
    diagnostic.severity = severity;
    diagnostic.status = status;
    diagnostic.message = message;
    tn_send_diagnostic(log, &diagnostic);
}

inline bool find_clash(const tn_knowledge *knowledge, Message &message) {
    auto is_shape = [knowledge](const char *name) { return tn_find_shape(knowledge, name).id != 0; };
    return knowledge && Claim::find_clash(is_shape, message.data(), message.size());
}

inline bool find_repeat(const tn_type *const *types, size_t count, Message &message) {
    for (size_t one = 0; one < count; one++) {
        for (size_t other = 0; other < one; other++) {
            if (types[one] == types[other] || strcmp(types[one]->name, types[other]->name) != 0) continue;
            (void)snprintf(message.data(), message.size(),
                           "types %zu and %zu of tenet::fit would both be the shape %s; give one of them "
                           "another name with TN_STRUCT_AS",
                           other + 1, one + 1, types[one]->name);
            return true;
        }
    }
    return false;
}

// What content declares has content's defaults.
template <class T> void warn_of_no_defaults([[maybe_unused]] const tn_fit_desc &desc) {
    if constexpr (!has_defaults<T>) {
        if (desc.base && tn_find_shape(desc.base, type<T>()->name).id) return;
        Message message;
        (void)snprintf(message.data(), message.size(),
                       "%s has no default constructor, so its defaults are zero; add "
                       "tenet::constructed_with(arguments) to its TN_STRUCT",
                       type<T>()->name);
        report(desc.log, TN_WARNING, TN_STRUCT_MISMATCH, message.data());
    }
}

// A listener's function, with those that were kept before it.
struct Listener {
    std::unique_ptr<Listener> earlier;

    virtual ~Listener() {
        while (earlier) earlier = std::move(earlier->earlier); // a long chain would overflow the stack
    }
};

template <class Function> struct ListenerWith final : Listener {
    Function function;

    explicit ListenerWith(Function given) : function(std::move(given)) {
    }
};
} // namespace detail

// tn_fit_knowledge, with these as the descriptor's types.
template <class... Ts> Knowledge fit(tn_fit_desc desc = {}) {
    const std::array<const tn_type *, sizeof...(Ts)> all = {type<Ts>()...};
    desc.types = all.data();
    desc.type_count = static_cast<int>(all.size());
    (detail::warn_of_no_defaults<Ts>(desc), ...);
    Knowledge knowledge(tn_fit_knowledge(&desc));
    detail::Message message;
    if (!detail::find_clash(knowledge, message) && !detail::find_repeat(all.data(), all.size(), message))
        return knowledge;
    detail::report(desc.log, TN_ERROR, TN_NAME_CLASH, message.data());
    return {};
}

class Setup : public Owner<tn_setup, tn_setup_free> {
  public:
    explicit Setup(const tn_knowledge *knowledge, tn_setup_desc desc = {}) : Owner(start(knowledge, desc)) {
        detail::Message message;
        if (detail::find_clash(knowledge, message)) tn_refuse_setup(get(), TN_NAME_CLASH, "%s", message.data());
    }

    // Adds a system that `function`'s parameters declare, on top of what `desc` does. The runtime keeps the function.
    template <class Function> tn_status system(const char *name, Function function, const tn_system_desc &desc = {}) {
        using Caller = detail::CallerOf<Function>;
        detail::Declaration declaration = Caller::declare(desc);
        const tn_query_desc &query = declaration.desc.query;
        if (!declaration.is_whole)
            return tn_refuse_setup(get(), TN_PAST_LIMIT, "%s has over %d shapes in one line", name, TN_MOST_TYPES);
        if (Caller::is_of_entity && !query.with.items[0] && !query.role)
            return tn_refuse_setup(get(), TN_BAD_ARGUMENT, "%s visits entities, and names no component that each has",
                                   name);
        declaration.desc.name = name;
        declaration.desc.user = keep(name, std::move(function));
        declaration.desc.run = [](tn_step *step) {
            auto &kept = *static_cast<Kept<Function> *>(step->user);
            guard(step, kept.name, [&] { Caller::run(step, nullptr, kept.function); });
        };
        return declaration.desc.user ? tn_add_system(get(), &declaration.desc) : TN_OUT_OF_MEMORY;
    }

    // Adds a handler of the signal or event T, as function(Step, Entity self, const T &).
    template <class T, class Function> tn_status handler(Function function, tn_handler_desc desc = {}) {
        desc.message = type<T>();
        desc.user = keep("a handler", std::move(function));
        desc.run = [](tn_step *step, tn_entity self, const void *message) {
            auto &kept = *static_cast<Kept<Function> *>(step->user);
            guard(step, kept.name, [&] { kept.function(Step(step), self, *static_cast<const T *>(message)); });
        };
        return desc.user ? tn_add_handler(get(), &desc) : TN_OUT_OF_MEMORY;
    }

    // Adds the cache T. Whenever it is reset it gets its defaults, and then reset(T &). Each of `Follows` is told to
    // hear(T &, Reader, const tn_cache_news &). The runtime keeps both functions.
    template <class T, class... Follows, class Reset, class Hear>
    tn_status cache(Reset reset, Hear hear, const char *world = nullptr) {
        static_assert(detail::kind_of<T>() == TN_RESOURCE, "describe a cache as a TN_RESOURCE");
        using Functions = Cache<Reset, Hear>;
        if (!get()) return TN_BAD_ARGUMENT;
        tn_cache_desc desc{};
        desc.type = type<T>();
        desc.world = world;
        desc.follows = types<Follows...>();
        desc.user = keep(type<T>()->name, Functions{std::move(reset), std::move(hear), tn_describe_setup(get())->log});
        desc.reset_for = [](void *value, tn_reset_cause /*cause*/, void *user) {
            auto &kept = *static_cast<Kept<Functions> *>(user);
            memset(value, 0, sizeof(T));
            if (type<T>()->defaults) memcpy(value, type<T>()->defaults, sizeof(T));
            detail::attempt(
                kept.name, [&] { kept.function.reset(*static_cast<T *>(value)); },
                [&](const char *message) {
                    detail::report(kept.function.log, TN_ERROR, TN_UNCAUGHT_EXCEPTION, message);
                });
        };
        desc.hear = [](void *value, const tn_step *step, const tn_cache_news *news, void *user) {
            auto &kept = *static_cast<Kept<Functions> *>(user);
            guard(step, kept.name, [&] { kept.function.hear(*static_cast<T *>(value), Reader(step), *news); });
        };
        return desc.user ? tn_add_cache(get(), &desc) : TN_OUT_OF_MEMORY;
    }
    template <class T> tn_status cache(const char *world = nullptr) {
        return cache<T>([](T & /*cache*/) {}, [](T & /*cache*/, Reader /*world*/, const tn_cache_news & /*news*/) {},
                        world);
    }

  private:
    template <class Reset, class Hear> struct Cache {
        Reset reset;
        Hear hear;
        tn_log log;
    };

    template <class Function> struct Kept {
        Function function;
        char name[64];
    };

    static tn_setup *start(const tn_knowledge *knowledge, tn_setup_desc &desc) {
        desc.knowledge = knowledge;
        return tn_setup_new(&desc);
    }

    // Moves the function to where it stays until the runtime, or a set-up that never became one, is freed.
    template <class Function> void *keep(const char *name, Function function) {
        auto *kept = new (std::nothrow) Kept<Function>{std::move(function), {}};
        if (!kept) {
            tn_refuse_setup(get(), TN_OUT_OF_MEMORY, "memory ran out while the game was set up");
            return nullptr;
        }
        (void)snprintf(kept->name, sizeof kept->name, "%s", name ? name : "");
        tn_hooks_desc hooks{};
        hooks.user = kept;
        hooks.release = [](void *user) { delete static_cast<Kept<Function> *>(user); };
        return tn_add_hooks(get(), &hooks) == TN_OK ? kept : nullptr;
    }
};

class Snapshot : public Owner<tn_snapshot, tn_snapshot_free> {
  public:
    // Reuses the memory of the last that was taken.
    tn_status take(const tn_runtime *runtime) {
        return lend([&](tn_snapshot **snapshot) { return tn_take_snapshot(runtime, snapshot); });
    }
};

class Runtime : public Owner<tn_runtime, tn_runtime_free> {
  public:
    Runtime() = default;
    // Empty if the set-up had a mistake.
    explicit Runtime(Setup setup) : Owner(tn_runtime_new(setup.release())) {
    }
    Runtime(Runtime &&) = default;
    Runtime &operator=(Runtime &&) = default;
    // The runtime goes first, since its last callbacks may emit.
    ~Runtime() {
        tn_runtime_free(Owner::release());
    }
    // Its listeners' functions are then never freed.
    tn_runtime *release() {
        [[maybe_unused]] const detail::Listener *abandoned = listeners_.release();
        return Owner::release();
    }

    tn_frame tick(double seconds) {
        return tn_tick(get(), seconds);
    }
    Reader reader(const char *world = nullptr) const {
        return tn_reader(get(), world);
    }
    Step writer(const char *world = nullptr) {
        return tn_writer(get(), world);
    }
    // Find readers and writers again afterwards.
    tn_status reload(Setup setup) {
        return lend([&](tn_runtime **runtime) { return tn_reload(runtime, setup.release()); });
    }

    // tn_listen for the event T, as function(Step, Entity self, const T &). A restore can bring back a listener that
    // has ended, so the function is kept for as long as the runtime, through reloads.
    template <class T, class Function> tn_listener listen(Step step, Function function, Entity owner = {}) {
        using Kept = detail::ListenerWith<Function>;
        if (!step) return {};
        std::unique_ptr<Kept> kept(new (std::nothrow) Kept(std::move(function)));
        if (!kept) {
            tn_fail_step(step, TN_OUT_OF_MEMORY, "memory ran out while a listener was added");
            return {};
        }
        tn_listener_desc desc{};
        desc.event = step.shape<T>();
        desc.owner = owner;
        desc.user = kept.get();
        desc.run = [](tn_step *in, tn_entity self, const void *event) {
            auto &hear = static_cast<Kept *>(in->user)->function;
            guard(in, "a listener", [&] { hear(Step(in), self, *static_cast<const T *>(event)); });
        };
        const tn_listener listener = tn_listen(step, &desc);
        if (!listener.id) return listener;
        kept->earlier = std::move(listeners_);
        listeners_ = std::move(kept);
        return listener;
    }
    // The same in the main world, between ticks.
    template <class T, class Function> tn_listener listen(Function function, Entity owner = {}) {
        return listen<T>(writer(), std::move(function), owner);
    }

  private:
    std::unique_ptr<detail::Listener> listeners_;
};

} // namespace tenet

#endif

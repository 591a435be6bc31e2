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

// tn_fit_knowledge, with these as the descriptor's types.
template <class... Ts> Knowledge fit(tn_fit_desc desc = {}) {
    const std::array<const tn_type *, sizeof...(Ts)> all = {type<Ts>()...};
    desc.types = all.data();
    desc.type_count = static_cast<int>(all.size());
    return Knowledge(tn_fit_knowledge(&desc));
}

class Setup : public Owner<tn_setup, tn_setup_free> {
  public:
    explicit Setup(const tn_knowledge *knowledge, tn_setup_desc desc = {}) : Owner(start(knowledge, desc)) {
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

  private:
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
};

} // namespace tenet

#endif

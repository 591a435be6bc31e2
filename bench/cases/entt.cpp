// EnTT's side of the rows, each in the quickest form that its public API has.
#include "cases.h"
#include "support.h"
#include "things.h"

// Pools that tell no observers of their changes are quicker.
#define ENTT_NO_MIXIN
// The analyzer loses its way in the hash of __PRETTY_FUNCTION__ by which EnTT names a type.
#ifdef __clang_analyzer__
#define ENTT_STANDARD_CPP
#endif
#include <entt/entity/registry.hpp>
#include <entt/signal/dispatcher.hpp>

#include <array>
#include <cstdlib>
#include <new>

namespace {

template <typename State> void construct(void *state) {
    new (state) State();
}

template <typename State> void destruct(void *state) {
    static_cast<State *>(state)->~State();
}

template <typename State, auto Method> auto call(void *state) {
    return (static_cast<State *>(state)->*Method)();
}

template <typename State, auto Prepare, auto Work, auto Result> constexpr side side_of() noexcept {
    return {sizeof(State),     construct<State>,    call<State, Prepare>,
            call<State, Work>, call<State, Result>, destruct<State>};
}

// ---- Entities ----

struct herd {
    entt::registry registry;
    // A pool that is held saves a search of the registry at each call.
    entt::storage_for_t<Position> &positions = registry.storage<Position>();
    entt::storage_for_t<Velocity> &velocities = registry.storage<Velocity>();
    entt::storage_for_t<Rotation> &rotations = registry.storage<Rotation>();
    entt::storage_for_t<Tint> &tints = registry.storage<Tint>();
    entt::storage_for_t<Health> &healths = registry.storage<Health>();
    entt::storage_for_t<Team> &teams = registry.storage<Team>();
    std::array<entt::entity, MANY> entities{};
    uint64_t sum = 0;

    // Clearing the entities' own pool too hands out the next ones in order, which is kindest to the cache.
    void empty() {
        registry.clear();
        registry.storage<entt::entity>().clear();
    }

    entt::entity spawn() {
        const entt::entity entity = registry.create();
        positions.emplace(entity, Position{1, 2, 3});
        velocities.emplace(entity, Velocity{4, 5, 6});
        rotations.emplace(entity, Rotation{0, 0, 0, 1});
        tints.emplace(entity, Tint{1, 1, 1, 1});
        healths.emplace(entity, Health{70, 100});
        teams.emplace(entity, Team{1});
        return entity;
    }

    void spawn_singly() {
        for (entt::entity &entity : entities) entity = spawn();
    }

    void spawn_in_bulk() {
        registry.create(entities.begin(), entities.end());
        positions.insert(entities.begin(), entities.end(), Position{1, 2, 3});
        velocities.insert(entities.begin(), entities.end(), Velocity{4, 5, 6});
        rotations.insert(entities.begin(), entities.end(), Rotation{0, 0, 0, 1});
        tints.insert(entities.begin(), entities.end(), Tint{1, 1, 1, 1});
        healths.insert(entities.begin(), entities.end(), Health{70, 100});
        teams.insert(entities.begin(), entities.end(), Team{1});
    }

    void shuffle(uint32_t count) {
        uint32_t *order = shuffled(count);
        const std::vector<entt::entity> before(entities.begin(), entities.begin() + count);
        for (uint32_t i = 0; i < count; i++) entities[i] = before[order[i]];
        std::free(order);
    }

    void refill() {
        empty();
        spawn();
        spawn_in_bulk();
        shuffle(MANY);
    }

    void destroy_all() {
        registry.destroy(entities.begin(), entities.end());
    }

    uint64_t digest() {
        uint64_t total = 0;
        registry.view<Position, Velocity, Rotation, Tint, Health, Team>().each(
            [&](auto &...parts) { total += digest_thing(&parts...); });
        return total;
    }

    void fill_once() {
        if (positions.empty()) spawn_in_bulk();
    }

    void grant_and_revoke() {
        auto &burning = registry.storage<Burning>();
        for (size_t i = 0; i < MANY; i++) burning.emplace(entities[i], Burning{static_cast<int32_t>(i)});
        sum = static_cast<uint64_t>(burning.get(entities[MANY / 2]).heat);
        for (const entt::entity entity : entities) burning.erase(entity);
    }

    uint64_t count_burning() {
        return sum + registry.storage<Burning>().size();
    }

    void fill_a_little_once() {
        if (!positions.empty()) return;
        for (size_t i = 0; i < FEW; i++) healths.get(entities[i] = spawn()).current = static_cast<int32_t>(i);
        shuffle(FEW);
    }

    void look_at_each() {
        uint64_t total = 0;
        for (int pass = 0; pass < PASSES; pass++) {
            for (size_t i = 0; i < FEW; i++) {
                if (healths.contains(entities[i])) total += static_cast<uint64_t>(healths.get(entities[i]).current);
            }
        }
        sum = total;
    }

    uint64_t last_sum() const {
        return sum;
    }
};

// ---- Events ----

struct scoreboard {
    entt::dispatcher dispatcher;
    uint64_t sum = 0;

    scoreboard() {
        dispatcher.sink<Scored>().connect<&scoreboard::hear>(*this);
    }

    void hear(const Scored &scored) {
        sum += static_cast<uint64_t>(scored.player + scored.points);
    }

    void reset() {
        sum = 0;
    }

    void post_and_drain() {
        for (int i = 0; i < MANY; i++) dispatcher.enqueue(Scored{1, i});
        dispatcher.update<Scored>();
    }

    uint64_t total() const {
        return sum;
    }
};

} // namespace

const side entt_spawn = side_of<herd, &herd::empty, &herd::spawn_singly, &herd::digest>();
const side entt_spawn_bulk = side_of<herd, &herd::empty, &herd::spawn_in_bulk, &herd::digest>();
const side entt_destroy = side_of<herd, &herd::refill, &herd::destroy_all, &herd::digest>();
const side entt_grant_revoke = side_of<herd, &herd::fill_once, &herd::grant_and_revoke, &herd::count_burning>();
const side entt_look = side_of<herd, &herd::fill_a_little_once, &herd::look_at_each, &herd::last_sum>();
const side entt_events = side_of<scoreboard, &scoreboard::reset, &scoreboard::post_and_drain, &scoreboard::total>();

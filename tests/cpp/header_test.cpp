// <tenet/tenet.hpp>, on structs that were not written for it.
#include <tenet/tenet.hpp>

#include <set>
#include <stdexcept>
#include <string>
#include <unordered_set>

#include <csetjmp>
#include <cstdarg>
extern "C" {
#include <cmocka.h>
}

struct Position {
    float x = 1, y = 2;
};
struct Velocity {
    float x, y;
};
struct Frozen {};
struct Score {
    int points = 5;
};
struct Hit {
    tn_entity target;
    int damage;
};
// Names that the namespace has too.
struct Step {
    double length = 0.25;
};
struct Entity : Step {
    enum class Gait : uint8_t { idle, run = 200 };
    Gait gait = Gait::run;
    uint32_t seed = 4000000000;
    char name[8] = "it";
    std::array<int16_t, 2> cells = {3, -4};
    float turn[2][2] = {{1, 0}, {0, 1}};
    Step steps[2];
    Velocity aim = {7, 8};
    tn_entity leader = {};
    const void *mesh = nullptr;
};

namespace a {
struct State {
    int value;
};
} // namespace a
namespace b {
struct State {
    int value;
};
} // namespace b
template <class T> struct Pool { T level; };

TN_STRUCT(Position, TN_COMPONENT, &Position::x, &Position::y);
TN_DESCRIBE(Velocity, TN_COMPONENT, TN_FIELD(Velocity, x, TN_NUMBER), TN_FIELD(Velocity, y, TN_NUMBER));
TN_C_STRUCT(Velocity, TN_COMPONENT);
TN_STRUCT(Frozen, TN_COMPONENT);
template <> inline constexpr bool tenet::is_sparse<Frozen> = true;
TN_STRUCT(Score, TN_RESOURCE, &Score::points);
TN_STRUCT(Hit, TN_SIGNAL, &Hit::target, &Hit::damage);
TN_STRUCT(Step, TN_ITEM, &Step::length);
TN_ENUM(Entity::Gait, Entity::Gait::idle, Entity::Gait::run);
TN_STRUCT_AS(Entity, "Actor", TN_COMPONENT, &Entity::length, &Entity::gait, tenet::named("luck", &Entity::seed),
             &Entity::name, &Entity::cells, &Entity::turn, &Entity::steps, tenet::as(TN_VECTOR, &Entity::aim),
             tenet::as(TN_LINK, &Entity::leader, "destroy"), tenet::not_state(&Entity::mesh));
TN_STRUCT(a::State, TN_COMPONENT, &a::State::value);
TN_STRUCT(b::State, TN_COMPONENT, &b::State::value);
TN_STRUCT(Pool<int>, TN_COMPONENT, &Pool<int>::level);
TN_STRUCT(Pool<float>, TN_COMPONENT, &Pool<float>::level);

namespace {

void assert_contains(const std::string &text, const char *part) {
    if (text.find(part) == std::string::npos) fail_msg("'%s' is not in: %s", part, text.c_str());
}

tenet::Knowledge fit_all() {
    return tenet::fit<Position, Velocity, Frozen, Score, Hit, Entity, a::State, b::State, Pool<int>, Pool<float>>();
}

void members_are_seen_and_initialisers_are_defaults(void ** /*state*/) {
    tenet::Knowledge knowledge = fit_all();
    tenet::Runtime runtime{tenet::Setup(knowledge)};
    const tenet::Step world = runtime.writer();
    const tn_entity actor = world.spawn();
    world.grant<Entity>(actor);
    std::string dump;
    auto append = [](void *text, const void *bytes, size_t size) {
        return !static_cast<std::string *>(text)->append(static_cast<const char *>(bytes), size).empty();
    };
    tn_dump(runtime, {append, &dump});
    assert_contains(dump, R"("Actor": {"length": 0.25, "gait": "run", "luck": 4000000000, "name": "it", )"
                          R"("cells": [3, -4], "turn": [[1, 0], [0, 1]], )"
                          R"("steps": [{"length": 0.25}, {"length": 0.25}], "aim": [7, 8], "leader": null})");
    assert_int_equal(world.resource<Score>()->points, 5);
    assert_true(tn_describe_shape(knowledge, world.shape<Frozen>()).is_sparse);

    const uint64_t hash = tn_hash(runtime);
    world.edit<Entity>(actor)->mesh = &hash;
    assert_true(tn_hash(runtime) == hash);
}

template <class T> void add_filling(tenet::Setup &setup, const char *name, T amount) {
    setup.system(name, [amount](Pool<T> &pool) { pool.level += amount; });
}

void namespaces_and_templates_keep_types_apart(void ** /*state*/) {
    tenet::Knowledge knowledge = fit_all();
    tenet::Setup setup(knowledge);
    add_filling(setup, "Whole", 2);
    add_filling(setup, "Part", 0.5F);
    setup.system("Count", [](a::State &state) { state.value++; });
    tenet::Runtime runtime(std::move(setup));
    const tenet::Step world = runtime.writer();
    const tn_entity it = world.spawn(a::State{10}, b::State{20}, Pool<int>{1}, Pool<float>{1});
    assert_int_equal(tn_single_step(runtime).status, TN_OK);
    assert_int_equal(world.look<a::State>(it)->value, 11);
    assert_int_equal(world.look<b::State>(it)->value, 20);
    assert_int_equal(world.look<Pool<int>>(it)->level, 3);
    assert_true(world.look<Pool<float>>(it)->level == 1.5F);
    assert_true(tn_find_shape(knowledge, "b_State").id && tn_find_shape(knowledge, "Pool_float").id);
}

void parameters_are_the_declaration(void ** /*state*/) {
    tenet::Knowledge knowledge = fit_all();
    tenet::Setup setup(knowledge);
    int handled = 0;
    // It is added first, and still runs after the system whose signals it consumes.
    setup.system("Tally", [](tenet::Signals<Hit> hits, tenet::Access<const Position> place, Score &score) {
        for (const Hit &hit : hits) score.points += hit.damage * static_cast<int>(place(hit.target)->x);
    });
    setup.system("Move", [](tn_entity self, Position &at, Velocity velocity, const a::State *power,
                            tenet::Without<Frozen> /*frozen*/, tenet::Publish<Hit> publish) {
        at.x += velocity.x;
        publish({self, power ? power->value : 1});
    });
    setup.handler<Hit>([&](tenet::Step /*step*/, tn_entity /*self*/, const Hit &hit) { handled += hit.damage; });
    tenet::Runtime runtime(std::move(setup));
    const tenet::Step world = runtime.writer();
    const tn_entity weak = world.spawn(Position(), Velocity{1, 0});
    const tn_entity strong = world.spawn(Position(), Velocity{2, 0}, a::State{100});
    world.spawn(Position(), Velocity{50, 0}, Frozen());
    assert_int_equal(tn_single_step(runtime).status, TN_OK);
    assert_int_equal(world.resource<Score>()->points, 5 + 2 + 300);
    assert_int_equal(handled, 101);

    std::unordered_set<tn_entity> moved;
    runtime.reader().each([&](tn_entity entity, const Position &at) {
        if (at.x > 1) moved.insert(entity);
    });
    assert_true(weak != strong &&
                std::set<tn_entity>(moved.begin(), moved.end()) == std::set<tn_entity>({weak, strong}));
}

void an_exception_fails_one_frame(void ** /*state*/) {
    for (const bool is_parallel : {false, true}) {
        std::string said;
        tenet::Knowledge knowledge = fit_all();
        tn_setup_desc game = {};
        game.log = {[](void *text, const tn_diagnostic *error) { *static_cast<std::string *>(text) += error->message; },
                    &said};
        game.threads = 2;
        game.always_thread = true;
        tenet::Setup setup(knowledge, game);
        tn_system_desc desc = {};
        desc.parallel = is_parallel;
        auto fall = [](tenet::Step step, Position &at) {
            if (step.tick() == 2) throw std::runtime_error("no floor");
            at.y--;
        };
        setup.system("Fall", fall, desc);
        setup.system("Score", [](Score &score) { score.points++; });
        tenet::Runtime runtime(std::move(setup));
        const tn_entity it = runtime.writer().spawn(Position());
        for (const tn_status status : {TN_OK, TN_UNCAUGHT_EXCEPTION, TN_OK})
            assert_int_equal(tn_single_step(runtime).status, status);
        assert_string_equal(said.c_str(), "Fall threw an exception: no floor");
        assert_true(runtime.reader().look<Position>(it)->y == 0);
        assert_int_equal(runtime.reader().resource<Score>()->points, 8);
    }
}

void throw_a_number(tn_step * /*step*/) {
    throw 7;
}

void a_callback_for_c_can_be_guarded(void ** /*state*/) {
    tenet::Knowledge knowledge = fit_all();
    tn_setup_desc game = {};
    game.log = tn_log_nowhere();
    tenet::Setup setup(knowledge, game);
    tn_hooks_desc hooks = {};
    hooks.on_start = tenet::guarded<throw_a_number>;
    tn_add_hooks(setup, &hooks);
    tenet::Runtime runtime(std::move(setup));
    assert_int_equal(tn_single_step(runtime).status, TN_UNCAUGHT_EXCEPTION);
    assert_int_equal(tn_single_step(runtime).status, TN_OK);
}

void owners_free_what_lambdas_capture(void ** /*state*/) {
    const auto token = std::make_shared<int>(1);
    tenet::Knowledge knowledge = fit_all();
    auto make_setup = [&](const char *second) {
        tn_setup_desc game = {};
        game.log = tn_log_nowhere();
        tenet::Setup setup(knowledge, game);
        setup.system("First", [token, own = std::make_unique<int>(2)](Score &score) { score.points += *token * *own; });
        setup.system(second, [](const Score & /*score*/) {});
        return setup;
    }; // NOLINT(clang-analyzer-cplusplus.NewDeleteLeaks): it loses track of what a lambda captures
    (void)make_setup("Unused");
    assert_null(tenet::Runtime(make_setup("First")).get());
    assert_int_equal(token.use_count(), 1);

    tenet::Runtime runtime(make_setup("Second"));
    assert_int_equal(runtime.reload(make_setup("Second")), TN_OK);
    assert_int_equal(token.use_count(), 2);
    tenet::Snapshot snapshot;
    assert_int_equal(snapshot.take(runtime), TN_OK);
    tn_single_step(runtime);
    assert_int_equal(runtime.reader().resource<Score>()->points, 7);
    assert_int_equal(tn_restore(runtime, snapshot), TN_OK);
    assert_int_equal(runtime.reader().resource<Score>()->points, 5);
    runtime = tenet::Runtime();
    assert_int_equal(token.use_count(), 1);
}

} // namespace

int main() {
    const CMUnitTest tests[] = {cmocka_unit_test(members_are_seen_and_initialisers_are_defaults),
                                cmocka_unit_test(namespaces_and_templates_keep_types_apart),
                                cmocka_unit_test(parameters_are_the_declaration),
                                cmocka_unit_test(an_exception_fails_one_frame),
                                cmocka_unit_test(a_callback_for_c_can_be_guarded),
                                cmocka_unit_test(owners_free_what_lambdas_capture)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}

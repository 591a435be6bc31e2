// <tenet/tenet.hpp>, where a slip could give a wrong value or a crash.
#include <tenet/tenet.hpp>

#include <stdexcept>
#include <string>
#include <vector>

#include <csetjmp>
#include <cstdarg>
extern "C" {
#include <cmocka.h>
}

template <class T> struct Slot { int id; };
template <int N> struct Row { int id; };
namespace a {
struct b_c {};
} // namespace a
namespace a_b {
struct c {};
} // namespace a_b
namespace {
struct Mood {
    float level;
};
} // namespace
struct Alias {
    int id;
};
struct Count {
    int value, other;
};
struct Mark {};
struct Ping {
    int value;
};
struct Index {
    int size = 3;
};
struct Id {
    uint32_t bits;
};
struct Point {
    Point(float across, float down) : x(across), y(down) {
    }
    float x, y;
};
struct Told {
    uint32_t seed = 4000000000;
    double mass = 0.1;
    Id id = {4000000001};
    Point at = {1, 2};
    volatile uint8_t flags = 200;
};
struct Mistold {
    float speed;
};
struct Gun {
    explicit Gun(int given) : bore(given) {
    }
    int bore, rounds = 6;
};
struct Bow : Gun {
    using Gun::Gun;
};

TN_STRUCT(Slot<Mark>, TN_COMPONENT, &Slot<Mark>::id);
TN_STRUCT(Slot<Mark *>, TN_COMPONENT, &Slot<Mark *>::id);
TN_STRUCT(Row<1>, TN_COMPONENT, &Row<1>::id);
TN_STRUCT(Row<-1>, TN_COMPONENT, &Row<-1>::id);
TN_STRUCT(a::b_c, TN_COMPONENT);
TN_STRUCT(a_b::c, TN_COMPONENT);
TN_STRUCT(Mood, TN_COMPONENT, &Mood::level);
TN_STRUCT_AS(Alias, "Row_1", TN_COMPONENT, &Alias::id);
TN_STRUCT(Count, TN_COMPONENT, &Count::value, &Count::other);
TN_STRUCT(Mark, TN_COMPONENT);
TN_STRUCT(Ping, TN_EVENT, &Ping::value);
TN_STRUCT(Index, TN_RESOURCE);
TN_STRUCT(Told, TN_COMPONENT, tenet::as(TN_INTEGER, &Told::seed), tenet::as(TN_NUMBER, &Told::mass),
          tenet::as(TN_INTEGER, &Told::id), tenet::as(TN_VECTOR, &Told::at), &Told::flags);
TN_STRUCT(Mistold, TN_COMPONENT, tenet::as(TN_INTEGER, &Mistold::speed));
TN_STRUCT(Gun, TN_COMPONENT, &Gun::bore, tenet::constructed_with(9), &Gun::rounds);
TN_STRUCT(Bow, TN_COMPONENT, &Bow::bore, &Bow::rounds);

namespace {

void assert_contains(const std::string &text, const char *part) {
    if (text.find(part) == std::string::npos) fail_msg("'%s' is not in: %s", part, text.c_str());
}

template <class Desc> Desc logging_to(std::string &said) {
    Desc desc = {};
    desc.log = {[](void *text, const tn_diagnostic *error) { *static_cast<std::string *>(text) += error->message; },
                &said};
    return desc;
}

template <class... Ts> std::string refusal_of() {
    std::string said;
    const tenet::Knowledge knowledge = tenet::fit<Ts...>(logging_to<tn_fit_desc>(said));
    assert_null(knowledge.get());
    return said;
}

void two_types_are_never_one_shape(void ** /*state*/) {
    const tenet::Knowledge knowledge = tenet::fit<Slot<Mark>, Slot<Mark *>, Row<1>, Row<-1>>();
    for (const char *name : {"Slot_Mark", "Slot_Mark_ptr", "Row_1", "Row_minus_1"})
        assert_true(tn_find_shape(knowledge, name).id);
    assert_contains(refusal_of<a::b_c>(), "a_b::c in ");
    assert_contains(refusal_of<Mood>(), "other_file.cpp");
    assert_contains(refusal_of<Row<1>, Alias>(), "would both be the shape Row_1");

    const tn_type *mood = tenet::type<Mood>();
    tn_fit_desc desc = {};
    desc.types = &mood;
    desc.type_count = 1;
    const tenet::Knowledge from_c(tn_fit_knowledge(&desc));
    std::string said;
    assert_null(tenet::Runtime(tenet::Setup(from_c, logging_to<tn_setup_desc>(said))).get());
    assert_contains(said, "would both be the shape Mood");
}

void members_and_defaults_have_their_true_values(void ** /*state*/) {
    std::string text;
    const tenet::Knowledge knowledge = tenet::fit<Told, Gun, Bow>(logging_to<tn_fit_desc>(text));
    assert_true(text.find("Bow has no default constructor") == 0 && text.find("Gun") == std::string::npos);
    tenet::Runtime runtime{tenet::Setup(knowledge)};
    runtime.writer().grant<Gun>(runtime.writer().spawn(Told()));
    auto append = [](void *to, const void *bytes, size_t size) {
        return !static_cast<std::string *>(to)->append(static_cast<const char *>(bytes), size).empty();
    };
    tn_dump(runtime, {append, &text});
    assert_contains(text, R"({"seed": 4000000000, "mass": 0.1, "id": 4000000001, "at": [1, 2], "flags": 200})");
    assert_contains(text, R"({"bore": 9, "rounds": 6})");
    assert_contains(refusal_of<Mistold>(), "speed");
}

void a_missing_world_has_nothing(void ** /*state*/) {
    const tenet::Knowledge knowledge = tenet::fit<Count, Ping>();
    tenet::Runtime runtime{tenet::Setup(knowledge)};
    const tn_entity it = runtime.writer().spawn(Count());
    const tenet::Step none = runtime.writer("nope");
    assert_true(runtime.writer() && !none && !none.spawn(Count()).bits && !none.alive(it) && !none.tick());
    assert_true(!none.look<Count>(it) && !none.edit<Count>(it) && !none.previous<Count>(it) && !none.shape<Count>().id);
    assert_true(!none.resource<Index>() && !none.edit_resource<Index>() && !none.signals<Ping>().count);
    for (const tn_status status :
         {none.grant(it, Count()), none.grant<Count>(it), none.revoke<Count>(it), none.destroy(it),
          none.publish(Ping()), none.post(Ping()), none.emit(Ping()), none.each([](Count & /*count*/) {})})
        assert_int_equal(status, TN_BAD_ARGUMENT);
}

void each_may_change_the_world(void ** /*state*/) {
    std::string said;
    const tenet::Knowledge knowledge = tenet::fit<Count, Mark>();
    tenet::Runtime runtime{tenet::Setup(knowledge, logging_to<tn_setup_desc>(said))};
    const tenet::Step world = runtime.writer();
    std::vector<tn_entity> all(6);
    for (size_t i = 0; i < all.size(); i++) all[i] = world.spawn(Count{static_cast<int>(i), 0});
    const tn_status status = world.each([&](tn_entity self, Count &count, const Mark *mark) {
        assert_null(mark);
        if (self == all[0]) world.destroy(all[2]);
        if (self == all[1]) world.grant(self, Mark());
        if (self == all[3]) world.destroy(self);
        if (self == all[4]) world.edit<Count>(self)->other = 7;
        for (int i = 0; self == all[5] && i < 2000; i++) world.spawn(Count());
        count.value += 100;
    });
    assert_int_equal(status, TN_OK);
    for (const size_t i : {0U, 1U, 4U, 5U}) assert_int_equal(world.look<Count>(all[i])->value, 100 + i);
    assert_int_equal(world.look<Count>(all[4])->other, 7);

    assert_int_equal(runtime.reader().each([](Count &count) { count.value = 0; }), TN_READ_ONLY);
    assert_contains(said, "would write Count");
    assert_int_equal(world.each([](const Told & /*told*/) {}), TN_UNKNOWN_NAME);
    assert_contains(said, "'Told'");
}

void a_listener_is_guarded_and_kept(void ** /*state*/) {
    std::string said;
    const auto sum = std::make_shared<int>(0);
    const tenet::Knowledge knowledge = tenet::fit<Ping>();
    const auto game = logging_to<tn_setup_desc>(said);
    tenet::Runtime runtime{tenet::Setup(knowledge, game)};
    const tn_listener listener =
        runtime.listen<Ping>([sum](tenet::Step /*step*/, tn_entity /*self*/, const Ping &ping) {
            if (!ping.value) throw std::runtime_error("no value");
            *sum += ping.value;
        });
    const tenet::Step world = runtime.writer();
    world.post(Ping{0});
    for (const tn_status status : {TN_UNCAUGHT_EXCEPTION, TN_OK})
        assert_int_equal(tn_single_step(runtime).status, status);
    assert_int_equal(world.tick(), 2);
    tenet::Snapshot snapshot;
    snapshot.take(runtime);
    tn_unlisten(world, listener);
    world.emit(Ping{1});
    tn_restore(runtime, snapshot);
    assert_int_equal(runtime.reload(tenet::Setup(knowledge, game)), TN_OK);
    runtime.writer().emit(Ping{10});
    assert_int_equal(*sum, 10);
    runtime = tenet::Runtime();
    assert_int_equal(sum.use_count(), 1);
}

void a_cache_starts_from_its_initialisers(void ** /*state*/) {
    const tenet::Knowledge knowledge = tenet::fit<Count>();
    tenet::Setup plain(knowledge);
    plain.cache<Index>();
    assert_int_equal(tenet::Runtime(std::move(plain)).reader().resource<Index>()->size, 3);

    tenet::Setup setup(knowledge);
    setup.cache<Index, Count>(
        [](Index &index) { index.size *= 10; },
        [](Index &index, tenet::Reader /*world*/, const tn_cache_news &news) { index.size += news.kind == TN_GAINED; });
    tenet::Runtime runtime(std::move(setup));
    runtime.writer().spawn(Count());
    tenet::Snapshot snapshot;
    snapshot.take(runtime);
    runtime.writer().spawn(Count());
    assert_int_equal(runtime.reader().resource<Index>()->size, 32);
    tn_restore(runtime, snapshot);
    assert_int_equal(runtime.reader().resource<Index>()->size, 31);
}

} // namespace

int main() {
    const CMUnitTest tests[] = {
        cmocka_unit_test(two_types_are_never_one_shape),  cmocka_unit_test(members_and_defaults_have_their_true_values),
        cmocka_unit_test(a_missing_world_has_nothing),    cmocka_unit_test(each_may_change_the_world),
        cmocka_unit_test(a_listener_is_guarded_and_kept), cmocka_unit_test(a_cache_starts_from_its_initialisers)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}

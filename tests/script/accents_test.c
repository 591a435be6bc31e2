// A string keeps its bytes, and a name in one is found whether its accents are joined to their letters or not.
#include "playing.h"

#define JOINED "\xC3\xA9"
#define APART "e\xCC\x81"

// Each @ stands for an accented letter.
static const char content[] =
    "aspects: {Sant@: {dur@e: integer = 7, reste: {type: integer, default: dur@e},\n"
    "  entam@e: {type: integer, default: dur@e}, humeur: calme | f@roce = calme,\n"
    "  ami: {type: ref B@te, default: none}, note: {type: asset, default: none}, mot: text = x}}\n"
    "concepts: {B@te: [Sant@]}\n"
    "resources: {M@t@o: {degr@s: integer = 3}}\n"
    "events: {D@part: {n: integer}}\n"
    "beings:\n"
    "  f@e: {$concepts: [B@te], Sant@: {note: r@cit.txt}, Position: {},\n"
    "    Sprite: {sheet: r@cit.txt, animations: [{name: envol@, frames: [0]}]}}\n"
    "scenes: {main: {$tiles: {pr@: {cell: 8, legend: {x: {class: mur}}, rows: [x]}}, h@ros: {$being: f@e}}, for@t: "
    "{}}\n";

static const char script[] =
    "system{name = 's', reads = {'Sant@'}, run = function() end}\n"
    "_ENV['on_d@part'] = function(event) print('heard', event.n) end\n"
    "function listen() print('woke', wait_for('D@part').n) end\n"
    "function on_start()\n"
    "  local e = spawn('f@e', {['Sant@'] = {['dur@e'] = 9, ['entam@e'] = 1}})\n"
    "  print(e['Sant@']['dur@e'], e['Sant@'].reste + e['Sant@']['entam@e'], e:claims('B@te'))\n"
    "  local own = e['Sant@']\n"
    "  own['dur@e'], own.humeur, own.ami, own.note = 2, 'f@roce', 'f@e', 'r@cit.txt'\n"
    "  print(own['dur@e'], #own.humeur, #own.ami, own.note ~= nil)\n"
    "  print(about('f@e', 'Sant@')['dur@e'], resource('M@t@o')['degr@s'], require('outil.cl@'))\n"
    "  local hero = find('h@ros')\n"
    "  set_animation(hero, 'envol@')\n"
    "  local playing = hero.Sprite.animation\n"
    "  hero.Sprite.animation = 'envol@'\n"
    "  print(playing == hero.Sprite.animation, tile_at('pr@', 0, 0), tile_class('pr@', 0, 0))\n"
    "  for other in query('B@te', 'Sant@') do print(other == hero) break end\n"
    "  start(listen)\n"
    "end\n"
    "function on_update() if tick() == 2 then emit('D@part', {n = 5}) end end\n";

static const char *spelled(const char *text, const char *letter, char out[2048]) {
    char *end = out;
    for (; *text; text++) end += *text == '@' ? snprintf(end, 4, "%s", letter) : snprintf(end, 2, "%c", *text);
    return out;
}

static void play_with(const char *in_content, const char *in_script, const char *on_disk) {
    char text[2048];
    write_game(spelled(script, in_script, text));
    put_scratch_file("game/tenet.yaml", "name: game\nrequires: [stage]\nscene: main\n");
    put_scratch_file("game/content/more.yaml", spelled(content, in_content, text));
    put_scratch_file(spelled("game/assets/r@cit.txt", on_disk, text), "x");
    put_scratch_file(spelled("game/scripts/outil/cl@.lua", on_disk, text), "return 'key'");
    playing *game = new_game();
    try_to_start(game);
    assert_silent(&game->log);
    run_ticks(game, 4);
    assert_silent(&game->log);
    assert_printed(game, "9\t10\ttrue\n2\t7\t4\ttrue\n7\t3\tkey\ntrue\t1\tmur\ntrue\nheard\t5\nwoke\t5\n");
    end_game(game);
    assert_int_equal(remove(spelled("game/assets/r@cit.txt", on_disk, text)), 0);
    assert_int_equal(remove(spelled("game/scripts/outil/cl@.lua", on_disk, text)), 0);
}

TEST(names_are_found_in_every_mix_of_forms) {
    static const char *const forms[] = {JOINED, APART};
    for (int mix = 0; mix < 8; mix++) play_with(forms[mix & 1], forms[mix >> 1 & 1], forms[mix >> 2]);
}

TEST(strings_and_texts_keep_their_bytes) {
    expect_output("local e = spawn('rat') e.Kit.word = '" APART "' print(#'" APART "', #'" JOINED "', #e.Kit.word)",
                  "3\t2\t3\n");
}

TEST(functions_on_a_being_with_accents_apart_run) {
    write_game("function on_start() spawn('f" JOINED "e') end");
    put_scratch_file("game/content/fairy.lua",
                     "return {beings = {['f" APART "e'] = {on_spawn = function() print(#'" APART "') end}}}");
    playing *game = new_game();
    assert_true(try_to_start(game));
    run_ticks(game, 3);
    assert_silent(&game->log);
    assert_printed(game, "3\n");
    end_game(game);
}

RUN_TESTS(SCRATCH_CASE(names_are_found_in_every_mix_of_forms), SCRATCH_CASE(strings_and_texts_keep_their_bytes),
          SCRATCH_CASE(functions_on_a_being_with_accents_apart_run))

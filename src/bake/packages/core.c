// The definitions that every game has.
#include "manifest.h"

const tn_builtin_package *tn_core_package(void) {
    static const char text[] =
        "aspects:\n"
        "  Script:\n"
        "    use: {type: ref Behaviour, default: none, doc: The behaviour that this entity runs}\n"
        "    also: {type: list of ref Behaviour, doc: 'More behaviours, run in order'}\n"
        "  After:\n"
        "    entity: {type: entity, doc: Ordered systems and behaviours visit that entity first}\n"
        "  Persistent: {}\n"
        "  Brain:\n"
        "    state: {type: ref State, doc: The state that the agent is in}\n"
        "    time: {type: number, default: 0, doc: Seconds spent in that state}\n"
        "  Probe:\n"
        "    field: {type: text, default: '', doc: The Aspect.field that this sensor reads}\n"
        "  StateLinks:\n"
        "    links:\n"
        "      type: list\n"
        "      doc: The states that may come next\n"
        "      of:\n"
        "        to: ref State\n"
        "        when: {type: gate, default: none, doc: 'A condition on sensors, as in distance < 80 until 120'}\n"
        "  Desirability:\n"
        "    priority: {type: number, default: 0, doc: The score before any sensor counts}\n"
        "    weights: {type: list, of: {sensor: ref Sensor, weight: number}, doc: What each sensor adds to it}\n"
        "  StateGroup:\n"
        "    parent: {type: ref State, default: none, doc: Its links count in this state too}\n"
        "    default: {type: ref State, default: none, doc: The state through which this one is entered}\n"
        "    tier: {type: integer, default: 0, doc: A higher tier wins whatever the scores}\n"
        "    min_time: {type: number, default: 0, doc: Seconds in which only a higher tier can end this state}\n"
        "  SpawnOnEnter:\n"
        "    beings: {type: list of ref, doc: Spawned when the state is entered}\n"
        "    attached: {type: flag, default: true, doc: They are the agent's children and end with the state}\n"
        "components:\n"
        "  BrainMemory: {state: ref State, ticks: integer}\n"
        "  ParentTimes: {seconds: {type: list of number, capacity: 8}}\n"
        "  SpawnedByState: {agent: entity, state: ref State, attached: flag}\n"
        "signals:\n"
        "  StateChosen: {agent: entity, to: ref State}\n"
        "  StateCrossed: {target: entity, state: ref State, entered: flag}\n"
        "  StateSpawned: {target: entity, spawned: entity, state: ref State, attached: flag}\n"
        "  StateChanged: {target: entity, from: ref State, to: ref State}\n"
        "events:\n"
        "  SaveFailed: {name: {type: text, doc: What was given to save_game}}\n"
        "  LoadFailed: {name: {type: text, doc: What was given to load_game}}\n"
        "concepts:\n"
        "  Behaviour: []\n"
        "  Agent: [Brain]\n"
        "  Sensor: [Probe]\n"
        "  State: [StateLinks, Desirability, StateGroup]\n"
        "beings:\n"
        "  state_time: {$concepts: [Sensor], Probe: {field: Brain.time}}\n";
    static const char changes[] =
        "signals:\n"
        "  Granted: {$doc: An entity gained a watched component, target: entity, component: text}\n"
        "  Changed: {$doc: A watched component has another value, target: entity, component: text}\n"
        "  Revoked: {$doc: An entity lost a watched component or died with it, target: entity, component: text}\n";
    static const char players[] =
        "events:\n"
        "  PlayerJoined: {player: {type: integer, doc: From 1 in Lua and from 0 in C}}\n"
        "  PlayerLeft: {player: {type: integer, doc: From 1 in Lua and from 0 in C}}\n"
        "  MatchEnded: {reason: {type: text, doc: Why a match that a script asked for is over}}\n";
    static const tn_memory_file files[] = {{"content/core.yaml", text, sizeof text - 1},
                                           {"format2/content/changes.yaml", changes, sizeof changes - 1},
                                           {TN_PLAYER_EVENTS_FILE, players, sizeof players - 1}};
    static const tn_builtin_package core = {"$core", files, TN_COUNT_OF(files)};
    return &core;
}

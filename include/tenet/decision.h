// Decisions: states, gates and scores are content, and a program provides only the sensors. Link tenet::decision.
//
// The three set-up calls may come in any order. Like the rest of set-up, they copy their descriptors, and a mistake
// is reported, returned, and makes tn_runtime_new refuse the set-up.
#ifndef TENET_DECISION_H
#define TENET_DECISION_H

#include "setup.h"

// Adds the systems that run a world's agents, at this place in the order of registration. NULL names the main world.
// Content with no state gets no systems. A second call for one world does nothing. tn_runtime_new then refuses a
// Sensor being that has no provider.
TN_API tn_status tn_add_decisions(tn_setup *setup, const char *world);

// Provides a Sensor being, in every world.
typedef struct tn_sensor_desc {
    const char *name;
    // Called at most once a step for each agent that needs it, on several threads at once. It can change nothing. NaN
    // means that there is no reading, and no link that uses it passes.
    float (*read)(tn_step *step, tn_entity agent, void *user);
    void *user;
    tn_types reads;   // components, resources and caches; they become the Decision system's
    bool main_thread; // `read` must be called on the thread that ticks, so all deciding happens there
} tn_sensor_desc;

// It fails unless the being claims Sensor and has no other provider.
TN_API tn_status tn_add_sensor(tn_setup *setup, const tn_sensor_desc *desc);

// `step->user` is the descriptor's.
typedef void tn_state_callback(tn_step *step, tn_entity self, tn_being state);

// A behaviour's callbacks for each state that its entity leaves or enters, parents and the first state included. They
// are exclusive code, and run with that step's signal callbacks. Each may be NULL.
typedef struct tn_state_handler_desc {
    const char *behaviour;
    tn_state_callback *on_enter, *on_exit;
    void *user;
} tn_state_handler_desc;

// It fails unless the being claims Behaviour. One behaviour may have several, which run in the order added.
TN_API tn_status tn_add_state_handler(tn_setup *setup, const tn_state_handler_desc *desc);

// ---- The evaluator ----

// A sensor's value. For a state instead, the seconds that the agent has been in it.
typedef struct tn_reading {
    tn_being source;
    float value;
} tn_reading;

// The state that an agent goes to from `state`, which is `state` itself when it stays or that is no State. A sensor
// with no reading is NaN, and a state with none is past its `min_time`. It allocates nothing, and any thread may call
// it.
TN_API tn_being tn_evaluate(const tn_knowledge *knowledge, tn_being state, const tn_reading *readings, int count);

typedef enum tn_explanation_format { TN_EXPLANATION_TEXT, TN_EXPLANATION_JSON } tn_explanation_format;

// Reads an agent's sensors now, and writes every candidate with its sensor values, gate result and score. `step` is a
// writer, or that of exclusive code. The game does not change. It fails for an entity that is no agent in a state.
TN_API tn_status tn_explain(tn_step *step, tn_entity agent, tn_explanation_format format, tn_output output);

#endif

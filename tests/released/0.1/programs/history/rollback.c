static void run_tick(match *m, int tick) {
    tn_take_snapshot(m->runtime, &m->ring[tick % RING]); // reuses its memory
    for (int player = 0; player < 2; player++)           // what has arrived, or else a guess
        tn_push_action(m->runtime, player, m->jump, m->input[player][tick % RING]);
    tn_single_step(m->runtime);
}

// Input has arrived that proves the guess for `wrong` wrong.
static void correct(match *m, int wrong, int present) {
    tn_pace pace = tn_pace_of(m->runtime);
    pace.unseen = true; // skips presentation
    tn_set_pace(m->runtime, pace);
    tn_restore(m->runtime, m->ring[wrong % RING]);
    for (int tick = wrong; tick <= present; tick++) run_tick(m, tick);
    pace.unseen = false;
    tn_set_pace(m->runtime, pace);
}

static void move(tn_step *step) {
    for (tn_batch batch = {0}; tn_next(step, &batch);) {
        Position *at = tn_write(&batch, Position);
        const Velocity *velocity = tn_read(&batch, Velocity);
        for (int i = 0; i < batch.count; i++) at[i].x += velocity[i].x * batch.dt;
    }
}

const tn_system_desc movement = {
    .name = "Movement", .sentence = "Things move at their velocity.", .kind = TN_CLOCKWORK, .run = move,
    .reads = TN_TYPES(Velocity), .writes = TN_TYPES(Position), .parallel = true};

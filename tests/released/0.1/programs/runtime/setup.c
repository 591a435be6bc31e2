tn_setup *setup = tn_setup_new(&(tn_setup_desc){
    .knowledge = knowledge, .contract = &content_contract, .seed = 1, .threads = TN_ALL_CORES,
    .log = tn_log_to(stderr)});
tn_add_system(setup, &movement);
tn_runtime *runtime = tn_runtime_new(setup); // takes over the set-up; NULL after any mistake above

# shellcheck shell=bash
before() { run 'tenet new .'; }

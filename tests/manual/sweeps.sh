# shellcheck shell=bash
# To parallel, the login ":" is this machine, with no SSH.
before() { put machines.txt <<<':'; }

after() {
    run 'jq -s length trials.jsonl'
    printed 60
}

# shellcheck shell=bash
before() { as_checkout; }

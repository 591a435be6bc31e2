name: lifetimes

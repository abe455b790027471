runner {
    parallel {
        enabled true
        fixed(2)
    }
}

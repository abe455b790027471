//! Assesses a built project: mutation testing and outside reducers.

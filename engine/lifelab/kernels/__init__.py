"""The hot loops, in the subset of Python that `language` describes and `lifelab.wasm` compiles."""

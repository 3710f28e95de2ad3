executable('hash_renders', 'hash_renders.c', dependencies: noise_dep)

title: Six NumPy functions, for batch
packages: []
languages: [python, r]

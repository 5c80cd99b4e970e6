title: Six NumPy functions, for check
packages: []
languages: [python, r]

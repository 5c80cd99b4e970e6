title: Basics
languages: [python, r]
r:
  packages: [MASS, notInstalled]
  forbid:
    sklearn: ["MASS::ginv", cumsum, sd]
    loop: [for, while, repeat]

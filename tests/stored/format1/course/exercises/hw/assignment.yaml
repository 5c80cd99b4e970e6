title: Stored homework
packages: []
cap: 8

module mutator

go 1.26.8

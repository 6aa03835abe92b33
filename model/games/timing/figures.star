# The older address of @common/figures.star, for the rules that load it from here.

load("@common/figures.star", _figure = "figure", _number = "number", _one_of = "one_of", _option = "option", _switch = "switch")

figure, number, one_of, option, switch = _figure, _number, _one_of, _option, _switch

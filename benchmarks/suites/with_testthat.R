# One submission on the stored cases: with testthat, or, given "calls", with no check at all.
arguments <- commandArgs(TRUE)
cases <- unserialize(readBin(arguments[1], "raw", file.size(arguments[1])))
student <- new.env()
sys.source(arguments[2], student)
unit <- function(name, x) if (name == "fisher_direction") x / sqrt(sum(x^2)) else x
for (name in names(cases)) {
  results <- lapply(cases[[name]], function(case) do.call(student[[name]], unname(case$arguments)))
  if (arguments[3] != "calls") {
    # One expectation for each function is testthat's quickest use.
    testthat::test_that(name, {
      expected <- lapply(cases[[name]], function(case) unit(name, case$expected))
      testthat::expect_equal(lapply(results, unit, name = name), expected)
    })
  }
}

"""The whole file runs, and a statement that fails costs only itself."""

import json

import pytest

RIGHT = "scores <- function(X, w) {\n  X %*% w\n}\n"
WRONG = "scores <- function(X, w) {\n  X %*% w + 1\n}\n"
HARMLESS = [
    'setwd("C:/Users/me")',
    'install.packages("ggplot2")',
    'data <- read.csv("absent.csv")',
    "View(mtcars); plot(1:3); dev.off()",
    "library(noSuchPackage)",
    "quit(save = 'no')",
    "name <- readline('Name? '); while (name == '') name <- readline()",
    "rm(list = ls())",
    "repeat {}",
    "x <- c(1, 2",
    "x <- 'open",
    "broken <- function(a) {\n  if (a) {\n    1\n}",
    "broken <- function(a) {\n  a +* 2\n}",
    "}",
    "ggplot(data) +",
    "t <- c <- list <- names <- serialize <- 3",
    "sink('log.txt')",
    "tools::pskill(Sys.getpid(), 0); invokeRestart('abort')",
]


@pytest.mark.parametrize("code", HARMLESS)
def test_a_statement_costs_nothing_else(outcome, code):
    assert outcome(f"{code}\n{RIGHT}").status == outcome(f"{RIGHT}{code}\n").status == "passed"


@pytest.mark.parametrize(
    "code, status",
    [
        (WRONG + RIGHT, "passed"),
        (RIGHT + WRONG, "failed"),
        (RIGHT + "scores <- stats::predict", "passed"),
        (RIGHT + "scores <- scores(diag(2), 1:2)", "passed"),
        (RIGHT + 'scores <- function(X, w) {\n  stop("Not written yet.")\n}', "passed"),
        ('scores <- function(X, w) {\n  stop("Not written yet.")\n}', "missing"),
        ("k <- 0\nfor (i in 1:3) k <- k + 1\nscores <- function(X, w) X %*% w * k / 3", "passed"),
        ("k <- 0\n{ Sys.sleep(1.2); k <- 1 }\nscores <- function(X, w) X %*% w * k", "passed"),
        ("set.seed(1)\nk <- round(runif(1), 7)\nscores = function(X, w) X %*% w + (k != 0.2655087)", "passed"),
        ("assign('scores', \\(X, w) X %*% w)", "passed"),
    ],
)
def test_r_decides_what_the_file_means(outcome, code, status):
    assert outcome(code).status == status


def test_a_syntax_error_costs_only_its_function(outcome):
    code = "scores <- function(X, w) {\n  X %*% %*% w\n}\nextremes <- function(x) list(min(x), which(x == min(x)))"
    found = outcome(code)
    assert found.status == "error" and "syntax error in work.R, line 2" in found.message
    assert outcome(code, "extremes").status == "passed"


def test_an_error_in_a_sourced_file_shows_its_line(outcome):
    helper = "product <- function(X, w) {\n  stop('no')\n}"
    found = outcome({"work.R": "source('tools.R')\nscores <- function(X, w) {\n  product(X, w)\n}", "tools.R": helper})
    assert [(place.file, place.line) for place in found.traceback] == [("work.R", 3), ("tools.R", 2)]


@pytest.mark.parametrize(
    "name, left_out",
    [
        ("work.Rmd", "```{r, eval=FALSE}\n%s```"),
        ("work.Rmd", "```{r old, echo = TRUE, eval = F}\n%s```"),
        ("work.qmd", "```{r}\n#| eval: false\n%s```"),
        ("work.Rmd", "```r\n%s```"),
        ("work.Rmd", "```{r}\nknitr::opts_chunk$set(eval = FALSE)\n```\n```{r}\n%s```"),
    ],
)
def test_only_the_chunks_that_knitr_runs_count(outcome, name, left_out):
    text = f"---\ntitle: It's mine\n---\n\n```{{r answer}}\n{RIGHT}```\n\nSome prose (.\n\n"
    assert outcome({name: text + left_out % WRONG}).status == "passed"
    assert outcome({name: f"{text}```{{r}}\n{WRONG}```"}).place.line == 14


def test_a_document_has_its_parameters_inline_code_and_reused_chunks(outcome):
    text = """
        ---
        params:
          k: 2
        ---
        Let `r half <- 0.5` be.
        ```{r body, eval=FALSE}
        X %*% w * params$k * half
        ```
        ````{r, fig.cap="why eval=FALSE"}
        scores <- function(X, w) {
          <<body>>
        }
        ````
    """
    assert outcome({"work.Rmd": text}).status == "passed"


def test_a_notebook_is_known_by_its_kernel(outcome):
    cells = [{"cell_type": "code", "source": code} for code in ("1 +", "scores <- function(X, w) {\n  X + 'a'\n}")]
    notebook = {"cells": cells, "metadata": {"kernelspec": {"name": "ir", "language": "R"}}}
    (place,) = outcome({"work.ipynb": json.dumps(notebook)}).traceback
    assert (place.cell, place.line) == (2, 2)


@pytest.mark.parametrize(
    "data",
    [
        RIGHT.replace("\n", "\r\n").encode("utf-8-sig"),
        "größe <- 1\nscores <- function(X, w) X %*% w * größe".encode("cp1252"),
    ],
)
def test_a_file_from_windows_is_read(outcome, data):
    assert outcome({"work.r": data}).status == "passed"


def test_the_file_with_the_answers_is_graded_whatever_its_language(outcome):
    python = "def scores(X, w):\n    return X @ w\n"
    assert outcome({"solution.py": "import numpy", "solution.R": RIGHT}).status == "passed"
    assert outcome({"solution.py": python, "solution.R": "library(MASS)"}).status == "passed"


@pytest.mark.parametrize("load", ["library", "require"])
def test_a_missing_package_is_never_a_silent_zero(outcome, load):
    code = "%s(%s)\nscores <- function(X, w) product(X, w)"
    assert outcome(code % (load, "notInstalled")).status == "fault"
    assert "notListed" in outcome(code % (load, "notListed")).review

# A partly wrong answer to the assignment `discriminants`, with five of R's own traps.
# Try: python grade.py check examples/discriminants.R

setwd("C:/Users/me/Documents/statistics")
cars <- read.csv("cars.csv")

predict <- function(X, w, b) {
  ifelse(X %*% w + b >= 0, 1, -1)
}

offset_through <- function(w, p) -sum(w * p)

transform <- function(X, M) X %*% t(M)

transformed_covariance <- function(M) {
  M * t(M)
}

sqrt_psd <- function(A) {
  parts <- eigen(A, symmetric = TRUE)
  roots <- diag(sqrt(pmax(parts$values, 0)))
  parts$vectors %*% roots %*% t(parts$vectors)
}

mean_difference <- function(X, y) {
  positive <- X[y == 1, ]
  negative <- X[y == -1, , drop = FALSE]
  colMeans(positive) - colMeans(negative)
}

margins <- function(X, y, w) {
  scores <- rowSums(X * w)
  y * scores
}

batch_perceptron <- function(X, y, rate, max_steps) {
  w <- rep(0, ncol(X))
  history <- matrix(w, nrow = 1)
  for (step in 1:max_steps) {
    wrong <- drop(y * X %*% w) <= 0
    if (!any(wrong)) break
    w <- w + rate * colSums(y[wrong] * X[wrong, , drop = FALSE])
    history <- rbind(history, w)
  }
  history
}

logistic_fit <- function(X, y) {
  weights <- coef(glm(y == 1 ~ X, family = binomial))
  list(b = weights[1], w = weights[-1])
}

plot(mtcars$qsec, mtcars$mpg, col = mtcars$am + 1)

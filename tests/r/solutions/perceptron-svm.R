library(e1071)

classify <- function(S, z) ifelse(S %*% z >= 0, 1, -1)

hyperplane_quiz <- list(q1 = "c", q2 = "a", q3 = "d", q4 = "b")

fakedata <- function(z, n) {
  v <- head(z, -1)
  len <- sqrt(sum(v^2))
  X <- MASS::mvrnorm(n, numeric(length(v)), diag(length(v)))
  y <- sample(rep_len(c(-1, 1), n))
  distance <- drop(cbind(X, 1) %*% z) / len
  X <- X + outer(y * runif(n, 0.2, 2) - distance, v / len)
  list(S = cbind(X, one = 1), y = y)
}

perceptrain <- function(S, y) {
  z <- numeric(ncol(S))
  Z_history <- rbind(z)
  for (k in 1:1000) {
    wrong <- drop(y * S %*% z) <= 0
    if (!any(wrong)) break
    z <- z + colSums(y[wrong] * S[wrong, , drop = FALSE]) / k
    Z_history <- rbind(Z_history, z)
  }
  list(z = z, Z_history = Z_history)
}

to_plane <- function(S, Z) {
  last <- ncol(Z)
  V <- Z[, -last, drop = FALSE]
  len <- sqrt(rowSums(V^2))
  list(X = S[, -last, drop = FALSE], V = V / len, c = -Z[, last] / len)
}

split <- function(n, fraction) {
  test <- sample(n, round(fraction * n))
  list(train = setdiff(seq_len(n), test), test = test)
}

cv_error <- function(fit, X, y, folds) {
  wrong <- tapply(seq_along(y), folds, function(i) {
    model <- fit(X[-i, , drop = FALSE], y[-i])
    sum(model(X[i, , drop = FALSE]) != y[i])
  })
  sum(wrong) / length(y)
}

svm_learner <- function(...) {
  function(X, y) {
    model <- svm(X, factor(y), scale = FALSE, ...)
    function(new) as.numeric(as.character(predict(model, new)))
  }
}

svm_grid <- function(X, y, folds, Cs, gammas) {
  error <- function(...) cv_error(svm_learner(...), X, y, folds)
  linear <- sapply(Cs, function(C) error(kernel = "linear", cost = C))
  rbf <- outer(Cs, gammas, Vectorize(function(C, g) error(cost = C, gamma = g)))
  dimnames(rbf) <- list(C = Cs, gamma = gammas)
  list(linear = setNames(linear, Cs), rbf = rbf)
}

svm_select <- function(X, y, X_test, y_test, Cs, gammas, linear, rbf) {
  error <- function(...) mean(svm_learner(...)(X, y)(X_test) != y_test)
  C_linear <- Cs[which.min(linear)]
  best <- arrayInd(which.min(rbf), dim(rbf))
  C <- Cs[best[1]]
  gamma <- gammas[best[2]]
  list(linear = c(C = C_linear, error = error(kernel = "linear", cost = C_linear)),
       rbf = c(C = C, gamma = gamma, error = error(cost = C, gamma = gamma)))
}

svm_verdict <- r"(
I had neither the digits file nor the report, so I cannot cite the two test errors or the chosen
parameters. The test set is a fifth of the ones and eights, roughly 70 images, so one image moves
the error by about 1.4 percentage points. If the linear SVM comes within one or two images of the
kernel SVM, I would call it enough, since such a gap is within sampling noise and it is the simpler
model. Even no errors on so few images would allow a true error of about 4%. One split of one pair
of digits says little about other digits or other writers.
)"

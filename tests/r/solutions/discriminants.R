library(MASS)
library(e1071)

functional_grid <- function(w, b, xs, ys) outer(w[2] * ys, w[1] * xs, "+") + b

level_points <- function(w, value) {
  p <- value * w / sum(w^2)
  rbind(p, q = p + Null(w)[, 1])
}

boundary_segment <- function(w, b, r) {
  p <- -b * w / sum(w^2)
  along <- c(-w[2], w[1])
  ends <- (cbind(-r - p, r - p) / along)[along != 0, , drop = FALSE]
  rbind(from = p + max(apply(ends, 1, min)) * along,
        to = p + min(apply(ends, 1, max)) * along)
}

predict <- function(X, w, b) ifelse(X %*% w + b >= 0, 1, -1)

offset_through <- function(w, p) -w %*% p

boundary_shift <- function(w, b) -b / norm(w, "2")

transform <- function(X, M) tcrossprod(X, M)

rotate_scale <- function(angle, scales) {
  matrix(c(cos(angle), sin(angle), -sin(angle), cos(angle)), 2) %*% diag(scales)
}

transformed_covariance <- function(M) tcrossprod(M)

sqrt_psd <- function(A) {
  e <- eigen(A, symmetric = TRUE)
  e$vectors %*% (sqrt(pmax(e$values, 0)) * t(e$vectors))
}

whiten <- function(X) scale(X, scale = FALSE) %*% solve(sqrt_psd(cov(X)))

mean_difference <- function(X, y) {
  colMeans(X[y == 1, , drop = FALSE]) - colMeans(X[y == -1, , drop = FALSE])
}

fisher_direction <- function(X, y) solve(cov(X), mean_difference(X, y))

fisher <- function(X, y) {
  groups <- split(as.data.frame(X), y)
  S <- Reduce(`+`, lapply(groups, cov)) / 2
  m <- sapply(groups, colMeans)
  w <- solve(S, m[, "1"] - m[, "-1"])
  list(w = w, b = offset_through(w, rowMeans(m)))
}

discriminants_quiz <- list(q1 = "b", q2 = "d", q3 = "a", q4 = "c")

least_squares <- function(X, y) {
  target <- y / ave(y, y, FUN = length)
  coef(lm(target ~ X - 1))
}

margins <- function(X, y, w) y * X %*% w

misclassified <- function(X, y, w) margins(X, y, w) <= 0

perceptron_gradient <- function(w, X, y) -crossprod(X, y * misclassified(X, y, w))

batch_perceptron <- function(X, y, rate, max_steps) {
  w <- numeric(ncol(X))
  history <- list(w)
  for (k in seq_len(max_steps)) {
    if (!any(misclassified(X, y, w))) break
    w <- w - rate * drop(perceptron_gradient(w, X, y))
    history[[k + 1]] <- w
  }
  do.call(rbind, history)
}

online_perceptron <- function(X, y, rate, max_updates) {
  w <- numeric(ncol(X))
  history <- list(w)
  for (k in seq_len(max_updates)) {
    i <- match(TRUE, misclassified(X, y, w))
    if (is.na(i)) break
    w <- w + rate * y[i] * X[i, ]
    history[[k + 1]] <- w
  }
  do.call(rbind, history)
}

perceptron_with_bias <- function(X, y, max_updates) {
  z <- drop(tail(online_perceptron(cbind(X, bias = 1), y, 1, max_updates), 1))
  list(w = head(z, -1), b = tail(z, 1))
}

logistic_fit <- function(X, y) {
  beta <- coef(glm(factor(y) ~ X, family = binomial))
  beta[is.na(beta)] <- 0
  list(w = beta[-1], b = beta[1])
}

svm_fit <- function(X, y, C) {
  model <- svm(X, factor(y), kernel = "linear", cost = C, scale = FALSE, tolerance = 1e-7)
  # libsvm gives positive scores to the class that it meets first.
  side <- y[1]
  list(w = side * crossprod(model$SV, model$coefs), b = -side * model$rho)
}

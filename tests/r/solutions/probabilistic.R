library(MASS)
library(lpSolve)

xor_witness <- function() rep(1 / 4, 4)

separate <- function(X, t) {
  M <- (2 * t - 1) * cbind(X, 1)
  p <- ncol(M)
  # lp() has only non-negative variables, so each weight is a difference of two.
  fit <- lp("min", rep(1, 2 * p), cbind(M, -M), rep(">=", nrow(M)), rep(1, nrow(M)))
  if (fit$status != 0) return(NULL)
  z <- head(fit$solution, p) - tail(fit$solution, p)
  list(w = z[-p], b = z[p])
}

hull_gap <- function(A, B, w) (min(A %*% w) - max(B %*% w)) / sqrt(sum(w^2))

threshold_network <- function(X, A, b, c, level) {
  H <- ifelse(sweep(tcrossprod(X, A), 2, b, ">="), 1, -1)
  ifelse(H %*% c >= level, 1, -1)
}

multiclass_least_squares <- function(X, T) qr.solve(cbind(intercept = 1, X), T)

sigmoid <- function(x) list(s = plogis(x), ds = dlogis(x))

class_probabilities <- function(X, B) {
  scores <- cbind(tcrossprod(cbind(1, X), B), 0)
  proportions(exp(scores - apply(scores, 1, max)), 1)
}

log_likelihood <- function(beta, X, t) {
  z <- X %*% beta
  list(value = sum(plogis((2 * t - 1) * z, log.p = TRUE)), gradient = t(X) %*% (t - plogis(z)))
}

likelihood_scale <- function(X, t, beta, eps) {
  s <- 1
  while (log_likelihood(s * beta, X, t)$value < -eps) s <- 2 * s
  s
}

lda_log_likelihood <- function(X, k, priors, means, cov) {
  distance <- mahalanobis(X - means[k, , drop = FALSE], FALSE, cov)
  sum(log(priors[k]) - distance / 2) - nrow(X) / 2 * determinant(2 * pi * cov)$modulus
}

lda_fit <- function(X, k) {
  counts <- table(k)
  means <- rowsum(X, k) / c(counts)
  list(priors = proportions(counts), means = means,
       cov = crossprod(X - means[k, , drop = FALSE]) / nrow(X))
}

lda_rule <- function(priors, means, cov) {
  w <- solve(cov, means[2, ] - means[1, ])
  list(w = w, b = diff(log(priors)) - colMeans(means) %*% w)
}

bayes_weights <- function(theta) cbind(constant = rowSums(log1p(-theta)), qlogis(theta))

bayes_log_odds <- function(X, B) cbind(1, X) %*% (B[2, ] - B[1, ]) / log(2)

circle_plane <- function(centre, radius) list(w = c(2 * centre, -1), b = radius^2 - sum(centre^2))

xor_bumps <- function() {
  list(centres = rbind(c(0, 1), c(1, 0)), widths = c(0.5, 0.5), betas = c(1, 1), threshold = 0.5)
}

probabilistic_quiz <- list(q1 = "c", q2 = "a", q3 = "d", q4 = "b")

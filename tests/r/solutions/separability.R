library(lpSolve)

hull_or_plane <- function(A, B) {
  M <- rbind(cbind(A, 1), -cbind(B, 1))
  p <- ncol(M)
  plane <- lp("min", rep(1, 2 * p), cbind(M, -M), rep(">=", nrow(M)), rep(1, nrow(M)))
  z <- head(plane$solution, p) - tail(plane$solution, p)
  if (plane$status == 0 && all(M %*% z > 0)) return(list("plane", w = z[-p], b = z[p]))
  a <- lp("min", numeric(nrow(M)), rbind(t(M), 1), rep("=", p + 1), c(numeric(p), 2))$solution
  in_A <- seq_len(nrow(A))
  list("point", alpha = a[in_A], beta = a[-in_A])
}

better_weights <- function(X, t, u, w) {
  loss <- function(v) -sum(plogis((2 * t - 1) * X %*% v, log.p = TRUE))
  while (loss(u) > loss(w) / 2) u <- 2 * u
  u
}

ml_priors <- function(T) list(priors = colMeans(T), lam = -nrow(T))

hoeffding <- function(n, eps, delta) {
  list(bound = 2 * exp(-2 * n * eps^2), size = ceiling(log(2 / delta) / (2 * eps^2)))
}

perceptron_updates <- function(X, y) {
  M <- y * cbind(X, bias = 1)
  z <- numeric(ncol(M))
  history <- rbind(z)
  while (length(wrong <- which(M %*% z <= 0))) {
    z <- z + M[wrong[1], ]
    history <- rbind(history, z)
  }
  history
}

novikoff_terms <- function(H, X, y, u) {
  j <- seq_len(nrow(H)) - 1
  cbind(H %*% u, lower = j * min(y * X %*% u), norm2 = rowSums(H^2), upper = j * max(rowSums(X^2)))
}

update_bound <- function(X, y, u) max(rowSums(X^2)) * crossprod(u) / min(y * X %*% u)^2

cluster_witness <- function() replace(numeric(11), c(1, 8, 9), c(1 / 2, 1 / 4, 1 / 4))

bump_map <- function(X) {
  F <- exp(-cbind(origin = rowSums(X^2), corner = rowSums((X - 1)^2)) / 2)
  list(F = F, w = c(1, 0), b = -0.7)
}

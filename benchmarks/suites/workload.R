# The six functions of ../course/reference/workload.py, as a right submission in R.

margins <- function(X, y, w) y * drop(X %*% w)

predict <- function(X, w, b) ifelse(drop(X %*% w) + b >= 0, 1, -1)

fisher_direction <- function(X, y) {
  plus <- X[y > 0, , drop = FALSE]
  minus <- X[y < 0, , drop = FALSE]
  centred <- rbind(sweep(plus, 2, colMeans(plus)), sweep(minus, 2, colMeans(minus)))
  solve(crossprod(centred), colMeans(plus) - colMeans(minus))
}

least_squares <- function(X, y) qr.solve(X, y)

perceptron_gradient <- function(X, y, w) {
  wrong <- y * drop(X %*% w) <= 0
  -colSums(y[wrong] * X[wrong, , drop = FALSE])
}

online_perceptron <- function(X, y, max_updates) {
  w <- numeric(ncol(X))
  updates <- 0
  repeat {
    before <- updates
    for (i in seq_along(y)) {
      if (y[i] * sum(X[i, ] * w) <= 0) {
        w <- w + y[i] * X[i, ]
        updates <- updates + 1
        if (updates == max_updates) return(w)
      }
    }
    if (updates == before) return(w)
  }
}

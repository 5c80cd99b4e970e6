subsets_of <- function(d) {
  unlist(lapply(seq_len(d), function(k) combn(d, k, simplify = FALSE)), recursive = FALSE)
}

consistent_rules <- function(X, t) {
  rules <- do.call(c, lapply(subsets_of(ncol(X)), function(s) {
    lapply(seq_along(s), function(m) list(m = m, indices = s))
  }))
  Filter(function(r) all((rowSums(X[, r$indices, drop = FALSE]) >= r$m) == t), rules)
}

best_threshold <- function(x, y) {
  cuts <- c(-Inf, sort(unique(x)))
  cuts[which.min(colSums(outer(x, cuts, ">") != (y == 1)))]
}

polynomial_errors <- function(x, r, x_test, r_test, degree) {
  design <- function(x) outer(x, 0:degree, "^")
  fit <- lm(r ~ design(x) - 1)
  list(train = mean(resid(fit)^2), test = mean((design(x_test) %*% coef(fit) - r_test)^2))
}

overfitting <- r"(
I would use the line. The income threshold underfits: its 11 errors are systematic, because it
ignores age. The curve overfits: it bends around a single buyer who is probably noise, and would
call future non-buyers in that region buyers. Its zero training error is no evidence that it
generalises, since it was measured on the very records used to fit it. The line captures the trend
with only a few parameters. To test my choice, I would compare all three on visitors not used for
fitting, either next month's or by cross-validation, refitting each model in every fold.
)"

cosine <- function(u, v) crossprod(u, v) / sqrt(crossprod(u) * crossprod(v))

line_form <- function(w, b) list(slope = -w[1] / w[2], x1_cut = -b / w[1], x2_cut = -b / w[2])

fold_bias <- function(X, w, b) list(X1 = cbind(X, bias = 1), w1 = c(w, bias = b))

interval_plane <- function(lo, hi) list(w = c(lo + hi, -1), b = -lo * hi)

needs_bias <- function() list(X = matrix(1:2), y = c(-1, 1), w = 2, b = -3)

m_of_n_unit <- function(signs, m) list(w = signs, b = sum(signs < 0) - m)

summable_witness <- function(table) {
  d <- log2(length(table))
  inputs <- as.matrix(rev(expand.grid(rep(list(0:1), d))))
  pairs <- function(i) as.matrix(expand.grid(i, i))
  # Sums have digits 0 to 2, so base 3 gives each its own code.
  code <- drop(inputs %*% 3^(seq_len(d) - 1))
  if (length(unique(table)) == 1) return(NULL)
  P <- pairs(which(table == 1))
  N <- pairs(which(table == 0))
  hit <- match(code[P[, 1]] + code[P[, 2]], code[N[, 1]] + code[N[, 2]])
  i <- which(!is.na(hit))[1]
  if (!is.na(i)) inputs[c(P[i, ], N[hit[i], ]), , drop = FALSE]
}

parity_unit <- function(d) {
  subsets <- subsets_of(d)
  list(subsets = subsets, w = (-2)^(lengths(subsets) - 1), b = -0.5)
}

models_quiz <- list(q1 = "c", q2 = "b", q3 = "d", q4 = "a", q5 = "c", q6 = "a", q7 = "d", q8 = "b")

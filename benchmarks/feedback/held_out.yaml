- assignment: discriminants
  exercise: functional_grid
  cause: 'The grid is built with indexing=''ij'', so the result is transposed: shape (len(xs), len(ys)).'
  line: 5
  code: |
    import numpy as np

    def functional_grid(w, b, xs, ys):
        # matrix style indexing
        A, B = np.meshgrid(xs, ys, indexing='ij')
        return w[0] * A + w[1] * B + b
- assignment: discriminants
  exercise: level_points
  cause: Uses the intercepts of the first two axes, dividing by w[0] and w[1], which may be 0; the points also coincide when value is 0.
  line: 7
  code: |
    import numpy as np

    def level_points(w, value):
        d = len(w)
        p = np.zeros(d)
        q = np.zeros(d)
        p[0] = value / w[0]
        q[1] = value / w[1]
        return np.array([p, q])
- assignment: discriminants
  exercise: boundary_segment
  cause: A corner is collected twice (once for each side), and the first two candidates are returned without removing duplicates.
  line: 14
  code: |
    import numpy as np

    def boundary_segment(w, b, r):
        pts = []
        for s in (-r, r):
            if w[1] != 0:
                y = -(b + w[0] * s) / w[1]
                if abs(y) <= r + 1e-9:
                    pts.append([s, y])
            if w[0] != 0:
                x = -(b + w[1] * s) / w[0]
                if abs(x) <= r + 1e-9:
                    pts.append([x, s])
        return np.array(pts[:2])
- assignment: discriminants
  exercise: boundary_segment
  cause: Steep lines are clipped in the second coordinate only, without recomputing the first, so the points leave the line.
  line: 9
  code: |
    import numpy as np

    def boundary_segment(w, b, r):
        if w[1] == 0:   # vertical
            x = -b / w[0]
            return np.array([[x, -r], [x, r]])
        xs = np.array([-r, r])
        ys = (-b - w[0] * xs) / w[1]
        ys = np.clip(ys, -r, r)
        return np.column_stack([xs, ys])
- assignment: discriminants
  exercise: predict
  cause: np.sign gives 0 instead of +1 for a score of exactly 0.
  line: 5
  code: |
    import numpy as np

    def predict(X, w, b):
        f = X.dot(w) + b
        labels = np.sign(f)
        return labels.astype(int)
- assignment: discriminants
  exercise: offset_through
  cause: Normalises w first, so b is the offset for the unit vector rather than for w.
  line: 4
  code: |
    import numpy as np

    def offset_through(w, p):
        unit = w / np.sqrt(np.sum(w ** 2))
        return -float(unit @ p)
- assignment: discriminants
  exercise: boundary_shift
  cause: Returns the unsigned distance |b|/|w| instead of the signed -b/|w|.
  line: 6
  code: |
    from math import sqrt

    def boundary_shift(w, b):
        """distance from the origin to the plane"""
        length = sqrt(sum(c * c for c in w))
        dist = abs(b) / length
        return dist
- assignment: discriminants
  exercise: transform
  cause: The accumulator is reset once per row rather than once per output entry, so the entries are running sums.
  line: 8
  code: |
    import numpy as np

    def transform(X, M):
        n, d = X.shape
        k = M.shape[0]
        out = np.zeros((n, k))
        for i in range(n):
            acc = 0
            for r in range(k):
                for c in range(d):
                    acc += M[r][c] * X[i][c]
                out[i][r] = acc
        return out
- assignment: discriminants
  exercise: rotate_scale
  cause: The matrices are multiplied in reading order, so it rotates first and scales afterwards.
  line: 8
  code: |
    import numpy as np

    def rotate_scale(angle, scales):
        c, s = np.cos(angle), np.sin(angle)
        Rot = np.array([[c, -s], [s, c]])
        Sc = np.diag(scales)
        # first scale then rotate
        M = Sc @ Rot
        return M
- assignment: discriminants
  exercise: rotate_scale
  cause: The angle is converted as if it were in degrees; and the matrices are combined with element-wise * rather than a matrix product.
  line: 4
  other_line: 9
  code: |
    import numpy as np

    def rotate_scale(angle, scales):
        theta = np.radians(angle)
        R = np.array([[np.cos(theta), -np.sin(theta)],
                      [np.sin(theta), np.cos(theta)]])
        S = np.array([[scales[0], 0],
                      [0, scales[1]]])
        return R * S
- assignment: discriminants
  exercise: transformed_covariance
  cause: Takes the sample covariance of the rows of M instead of M M^T.
  line: 4
  code: |
    import numpy as np

    def transformed_covariance(M):
        C = np.cov(M)
        return np.atleast_2d(C)
- assignment: discriminants
  exercise: sqrt_psd
  cause: Slightly negative eigenvalues of singular matrices are not clipped, so the root holds NaN.
  line: 5
  code: |
    import numpy as np

    def sqrt_psd(A):
        lam, U = np.linalg.eigh(A)
        D = np.diag(np.sqrt(lam))
        return U @ D @ U.T
- assignment: discriminants
  exercise: sqrt_psd
  cause: Treats the rows of the eigenvector matrix as eigenvectors, though they are its columns.
  line: 6
  code: |
    import numpy as np

    def sqrt_psd(A):
        vals, vecs = np.linalg.eigh(A)
        R = np.zeros(A.shape)
        for val, v in zip(vals, vecs):
            if val > 0:
                R = R + np.sqrt(val) * np.outer(v, v)
        return R
- assignment: discriminants
  exercise: whiten
  cause: np.cov is called without rowvar=False, so S is n by n and the product fails.
  line: 5
  code: |
    import numpy as np
    from scipy.linalg import sqrtm

    def whiten(X):
        S = np.cov(X)
        root = np.real(sqrtm(S))
        W = np.linalg.pinv(root)
        return X @ W
- assignment: discriminants
  exercise: mean_difference
  cause: Selects the negative class with y == 0, though its label is -1, so the mean is NaN.
  line: 5
  code: |
    import numpy as np

    def mean_difference(X, y):
        class1 = X[y == 1]
        class0 = X[y == 0]
        m1 = np.mean(class1, axis=0)
        m0 = np.mean(class0, axis=0)
        return m1 - m0
- assignment: discriminants
  exercise: fisher_direction
  cause: Adds the two class covariances without weighting them by class size.
  line: 7
  code: |
    import numpy as np

    def fisher_direction(X, y):
        P, N = X[y > 0], X[y < 0]
        diff = P.mean(0) - N.mean(0)
        # within class scatter
        Sw = np.cov(P.T) + np.cov(N.T)
        w = np.linalg.solve(Sw, diff)
        return w / np.linalg.norm(w)
- assignment: discriminants
  exercise: fisher
  cause: The bias puts the overall mean of the data on the boundary, not the midpoint of the class means.
  line: 11
  code: |
    import numpy as np

    def stats(rows):
        return rows.mean(axis=0), np.cov(rows, rowvar=False)

    def fisher(X, y):
        m1, S1 = stats(X[y == 1])
        m0, S0 = stats(X[y == -1])
        S = (S1 + S0) / 2
        w = np.linalg.inv(S).dot(m1 - m0)
        centre = X.mean(axis=0)
        b = -w.dot(centre)
        return w, b
- assignment: discriminants
  exercise: fisher
  cause: Each covariance divides by the class size instead of size minus 1; and the bias lacks its minus sign.
  line: 5
  other_line: 14
  code: |
    import numpy as np

    def my_cov(A):
        D = A - A.mean(axis=0)
        return D.T @ D / len(A)

    def fisher(X, y):
        pos = X[y == 1]
        neg = X[y == -1]
        mu_p = pos.mean(axis=0)
        mu_n = neg.mean(axis=0)
        S = 0.5 * (my_cov(pos) + my_cov(neg))
        w = np.linalg.solve(S, mu_p - mu_n)
        b = w @ (mu_p + mu_n) / 2
        return w, b
- assignment: discriminants
  exercise: least_squares
  cause: The targets are stored in an integer array, so the fractions are truncated to 0.
  line: 6
  code: |
    import numpy as np

    def least_squares(X, y):
        n1 = np.sum(y == 1)
        n0 = np.sum(y == -1)
        t = np.array([0] * len(y))
        for i in range(len(y)):
            if y[i] == 1:
                t[i] = 1 / n1
            else:
                t[i] = -1 / n0
        return np.linalg.inv(X.T @ X) @ X.T @ t
- assignment: discriminants
  exercise: margins
  cause: y is reshaped to a column, so the product broadcasts to an n by n matrix.
  line: 4
  code: |
    import numpy as np

    def margins(X, y, w):
        y = y.reshape(-1, 1)
        scores = np.dot(X, w)
        return y * scores
- assignment: discriminants
  exercise: misclassified
  cause: Compares predictions with labels, so a +1 row on the boundary is not counted as misclassified.
  line: 8
  code: |
    import numpy as np

    def predict(X, w):
        return np.where(X @ w >= 0, 1, -1)

    def misclassified(X, y, w):
        guess = predict(X, w)
        return guess != y
- assignment: discriminants
  exercise: perceptron_gradient
  cause: The return is indented inside the loop, so only the first row is looked at.
  line: 8
  code: |
    import numpy as np

    def perceptron_gradient(w, X, y):
        grad = np.zeros(len(w))
        for xi, yi in zip(X, y):
            if yi * np.dot(w, xi) <= 0:
                grad -= yi * xi
            return grad
- assignment: discriminants
  exercise: batch_perceptron
  cause: w is updated in place and appended without a copy, so every history row is the final w.
  line: 10
  code: |
    import numpy as np

    def batch_perceptron(X, y, rate, max_steps):
        w = np.zeros(X.shape[1])
        hist = [w]
        for _ in range(max_steps):
            bad = y * (X @ w) <= 0
            if not bad.any():
                break
            w += rate * (y[bad] @ X[bad])
            hist.append(w)
        return np.array(hist)
- assignment: discriminants
  exercise: batch_perceptron
  cause: Stops when the gradient is zero rather than when no row is misclassified, so it ends early when terms cancel.
  line: 14
  code: |
    import numpy as np

    def gradient(w, X, y):
        g = np.zeros_like(w)
        for i in range(len(y)):
            if y[i] * (X[i] @ w) <= 0:
                g = g - y[i] * X[i]
        return g

    def batch_perceptron(X, y, rate, max_steps):
        ws = [np.zeros(X.shape[1])]
        while len(ws) <= max_steps:
            g = gradient(ws[-1], X, y)
            if np.allclose(g, 0):  # converged
                break
            ws.append(ws[-1] - rate * g)
        return np.stack(ws)
- assignment: discriminants
  exercise: online_perceptron
  cause: The update limit is only tested between passes, so a pass can go beyond max_updates.
  line: 8
  code: |
    import numpy as np

    def online_perceptron(X, y, rate, max_updates):
        n, d = X.shape
        w = np.zeros(d)
        history = [w.copy()]
        updates = 0
        while updates < max_updates:
            mistakes = 0
            for i in range(n):
                if y[i] * np.dot(w, X[i]) <= 0:
                    w = w + rate * y[i] * X[i]
                    history.append(w.copy())
                    updates += 1
                    mistakes += 1
            if mistakes == 0:
                break
        return np.array(history)
- assignment: discriminants
  exercise: online_perceptron
  cause: The history lacks the starting zero row; and the rate is left out of the update.
  line: 6
  other_line: 12
  code: |
    import numpy as np
    import random

    def online_perceptron(X, y, rate, max_updates):
        w = np.zeros(X.shape[1])
        trace = []
        for step in range(max_updates):
            wrong = [i for i in range(len(X)) if y[i] * (X[i] @ w) <= 0]
            if len(wrong) == 0:
                break
            j = random.choice(wrong)
            w = w + y[j] * X[j]
            trace.append(w)
        return np.array(trace).reshape(-1, X.shape[1])
- assignment: discriminants
  exercise: perceptron_with_bias
  cause: The ones column is put first, but the bias is read from the last entry.
  line: 11
  code: |
    import numpy as np

    def perceptron_with_bias(X, y, max_updates):
        Xa = np.c_[np.ones(len(X)), X]
        v = np.zeros(Xa.shape[1])
        for _ in range(max_updates):
            idx = np.flatnonzero(y * (Xa @ v) <= 0)
            if idx.size == 0:
                break
            v += y[idx[0]] * Xa[idx[0]]
        return v[:-1], v[-1]
- assignment: discriminants
  exercise: perceptron_with_bias
  cause: Nothing is returned after the loop, so it gives None when the data cannot be separated.
  line: 12
  code: |
    import numpy as np

    def perceptron_with_bias(X, y, max_updates):
        w = np.zeros(X.shape[1])
        b = 0.0
        for it in range(max_updates + 1):
            m = y * (X @ w + b)
            if np.all(m > 0):
                return w, b
            worst = np.argmin(m)
            w = w + y[worst] * X[worst]
            b = b + y[worst]
- assignment: discriminants
  exercise: logistic_fit
  cause: Leaves scikit-learn's default L2 penalty on.
  line: 4
  code: |
    from sklearn.linear_model import LogisticRegression

    def logistic_fit(X, y):
        clf = LogisticRegression(max_iter=10000, tol=1e-8)
        clf.fit(X, y)
        return clf.coef_[0], clf.intercept_[0]
- assignment: discriminants
  exercise: svm_fit
  cause: Uses LinearSVC, which penalises the bias, instead of SVC with a linear kernel.
  line: 4
  code: |
    from sklearn.svm import LinearSVC

    def svm_fit(X, y, C):
        model = LinearSVC(C=C, loss="hinge", max_iter=20000)
        model.fit(X, y)
        w = model.coef_.ravel()
        b = float(model.intercept_[0])
        return (w, b)
- assignment: linear-models
  exercise: consistent_rules
  cause: The range of m stops one short, so rules with m = len(indices) are never tried.
  line: 10
  code: |
    import numpy as np
    from itertools import combinations

    def consistent_rules(X, t):
        d = X.shape[1]
        found = set()
        for size in range(1, d + 1):
            for cols in combinations(range(d), size):
                counts = X[:, list(cols)].sum(axis=1)
                for m in range(1, size):
                    if np.array_equal((counts >= m).astype(int), t):
                        found.add((m, cols))
        return found
- assignment: linear-models
  exercise: consistent_rules
  cause: The ok flag is set once per subset, not once per m, so one failing m rules out all larger ones.
  line: 10
  code: |
    import itertools

    def consistent_rules(X, t):
        n, d = X.shape
        subsets = []
        for k in range(1, d + 1):
            subsets += list(itertools.combinations(range(d), k))
        rules = []
        for sub in subsets:
            ok = True
            for m in range(1, len(sub) + 1):
                for i in range(n):
                    ones = sum(X[i][j] for j in sub)
                    pred = 1 if ones >= m else 0
                    if pred != t[i]:
                        ok = False
                if ok:
                    rules.append((m, sub))
        return set(rules)
- assignment: linear-models
  exercise: best_threshold
  cause: Only midpoints between values are tried, never a threshold below or above all of x.
  line: 7
  code: |
    import numpy as np

    def best_threshold(x, y):
        v = np.unique(x)
        if len(v) == 1:
            return v[0]
        cands = (v[:-1] + v[1:]) / 2
        errs = [np.sum(np.where(x > c, 1, -1) != y) for c in cands]
        return cands[np.argmin(errs)]
- assignment: linear-models
  exercise: best_threshold
  cause: The best error count is never updated, so the last candidate that beats the initial count is returned.
  line: 15
  code: |
    def count_errors(x, y, th):
        e = 0
        for a, lab in zip(x, y):
            p = 1 if a > th else -1
            if p != lab:
                e += 1
        return e

    def best_threshold(x, y):
        best = min(x) - 1
        best_err = count_errors(x, y, best)
        for th in sorted(x):
            err = count_errors(x, y, th)
            if err < best_err:
                best = th
        return best
- assignment: linear-models
  exercise: polynomial_errors
  cause: Fits a second polynomial to the test data instead of evaluating the training fit there.
  line: 9
  code: |
    import numpy as np

    def mse(x, r, degree):
        coeffs = np.polyfit(x, r, degree)
        return np.mean((np.polyval(coeffs, x) - r) ** 2)

    def polynomial_errors(x, r, x_test, r_test, degree):
        train = mse(x, r, degree)
        test = mse(x_test, r_test, degree)
        return train, test
- assignment: linear-models
  exercise: polynomial_errors
  cause: The design matrix lacks the highest power; and the test error is divided by the training size.
  line: 4
  other_line: 11
  code: |
    import numpy as np

    def design(x, k):
        return np.vander(x, k, increasing=True)

    def polynomial_errors(x, r, x_test, r_test, degree):
        n = len(x)
        A = design(x, degree)
        c = np.linalg.lstsq(A, r, rcond=None)[0]
        e_train = np.sum((A @ c - r) ** 2) / n
        e_test = np.sum((design(x_test, degree) @ c - r_test) ** 2) / n
        return e_train, e_test
- assignment: linear-models
  exercise: cosine
  cause: 'Missing brackets: divides by |u| and then multiplies by |v|.'
  line: 6
  code: |
    import numpy as np

    def cosine(u, v):
        len_u = np.linalg.norm(u)
        len_v = np.linalg.norm(v)
        return np.dot(u, v) / len_u * len_v
- assignment: linear-models
  exercise: line_form
  cause: 'The two intercepts are swapped: the cut on the horizontal axis uses w2 and the vertical one w1.'
  line: 5
  code: |
    def line_form(w, b):
        w1, w2 = w
        slope = -w1 / w2
        # set x1 = 0, then x2 = 0
        x1_cut, x2_cut = -b / w2, -b / w1
        return slope, x1_cut, x2_cut
- assignment: linear-models
  exercise: fold_bias
  cause: np.ones gets its shape as two arguments rather than a tuple, which raises TypeError.
  line: 5
  code: |
    import numpy as np

    def fold_bias(X, w, b):
        n = X.shape[0]
        ones = np.ones(n, 1)
        X1 = np.hstack([X, ones])
        w1 = np.append(w, b)
        return X1, w1
- assignment: linear-models
  exercise: interval_plane
  cause: Expands (x - lo)(x - hi) without negating it, so the score is negative inside the interval.
  line: 5
  code: |
    import numpy as np

    def interval_plane(lo, hi):
        # (x - lo)(x - hi) = x^2 - (lo + hi) x + lo*hi
        w = np.array([-(lo + hi), 1.0])
        b = lo * hi
        return w, b
- assignment: linear-models
  exercise: needs_bias
  cause: The chosen data can be separated through the origin too, by v = (1, -1).
  line: 5
  code: |
    import numpy as np

    def needs_bias():
        # everything is in the first quadrant, so a bias is needed
        X = np.array([[1, 2], [1, 3], [4, 1], [5, 2]])
        y = np.array([-1, -1, 1, 1])
        w = np.array([1.0, 0.0])
        b = -2.5
        return X, y, w, b
- assignment: linear-models
  exercise: m_of_n_unit
  cause: The bias ignores the constant 1 that each negated literal (1 - x) contributes.
  line: 5
  code: |
    import numpy as np

    def m_of_n_unit(signs, m):
        w = np.array(signs, dtype=float)
        b = -m + 0.5
        return w, b
- assignment: linear-models
  exercise: m_of_n_unit
  cause: The else branch treats ignored inputs (sign 0) as negated literals.
  line: 9
  code: |
    import numpy as np

    def m_of_n_unit(signs, m):
        weights = []
        bias = -m
        for s in signs:
            if s == 1:
                weights.append(1)
            else:
                weights.append(-1)
                bias += 1
        return np.array(weights), bias
- assignment: linear-models
  exercise: summable_witness
  cause: Decodes each index with the least significant bit first.
  line: 7
  code: |
    import numpy as np
    from itertools import combinations

    def summable_witness(table):
        d = int(np.log2(len(table)))
        def bits(i):
            return np.array([(i >> j) & 1 for j in range(d)])
        T = [bits(i) for i, v in enumerate(table) if v == 1]
        F = [bits(i) for i, v in enumerate(table) if v == 0]
        for p, q in combinations(T, 2):
            for r, s in combinations(F, 2):
                if (p + q == r + s).all():
                    return np.array([p, q, r, s])
        return None
- assignment: linear-models
  exercise: summable_witness
  cause: The inputs are tuples, so + concatenates them instead of adding, and no witness is ever found.
  line: 13
  code: |
    import numpy as np
    import itertools

    def summable_witness(table):
        d = len(table).bit_length() - 1
        inputs = list(itertools.product([0, 1], repeat=d))
        yes = [x for x, v in zip(inputs, table) if v]
        no = [x for x, v in zip(inputs, table) if not v]
        for p in yes:
            for q in yes:
                for r in no:
                    for s in no:
                        if p + q == r + s:
                            return np.array([p, q, r, s])
        return None
- assignment: linear-models
  exercise: parity_unit
  cause: Uses the inclusion-exclusion weights +1 and -1, which express OR, rather than powers of -2.
  line: 9
  code: |
    import numpy as np
    from itertools import combinations

    def parity_unit(d):
        subsets, w = [], []
        for k in range(1, d + 1):
            for c in combinations(range(d), k):
                subsets.append(c)
                w.append((-1) ** (k + 1))  # inclusion-exclusion
        return subsets, np.array(w, float), -0.5
- assignment: probabilistic
  exercise: xor_witness
  cause: 'The weights are not normalised: they sum to 4.'
  line: 5
  code: |
    import numpy as np

    def xor_witness():
        # (0,1) + (1,0) = (0,0) + (1,1), so equal weights cancel
        a = np.ones(4)
        return a
- assignment: probabilistic
  exercise: separate
  cause: linprog's default bounds are left in place, so w and b cannot be negative.
  line: 8
  code: |
    import numpy as np
    from scipy.optimize import linprog

    def separate(X, t):
        n, d = X.shape
        y = 2 * t - 1
        A = -y[:, None] * np.hstack([X, np.ones((n, 1))])
        res = linprog(np.zeros(d + 1), A_ub=A, b_ub=-np.ones(n))
        if not res.success:
            return None
        return res.x[:d], res.x[d]
- assignment: probabilistic
  exercise: separate
  cause: The rows are negated but the right-hand side is not, so the constraints only ask for margins of at least -1.
  line: 9
  code: |
    import scipy.optimize as opt

    def separate(X, t):
        rows = []
        rhs = []
        for x, label in zip(X, t):
            y = 1 if label == 1 else -1
            rows.append(list(-y * x) + [-y])
            rhs.append(1)
        nvar = len(rows[0])
        sol = opt.linprog([0] * nvar, A_ub=rows, b_ub=rhs, bounds=[(None, None)] * nvar)
        if sol.status == 0:
            return sol.x[:-1], sol.x[-1]
        else:
            return None
- assignment: probabilistic
  exercise: hull_gap
  cause: The running maximum over B starts at 0, so it is wrong when all projections of B are negative.
  line: 5
  code: |
    import numpy as np

    def hull_gap(A, B, w):
        lowest = float("inf")
        highest = 0
        for a in A:
            lowest = min(lowest, a @ w)
        for b in B:
            highest = max(highest, b @ w)
        return (lowest - highest) / np.linalg.norm(w)
- assignment: probabilistic
  exercise: threshold_network
  cause: The hidden units output 0 or 1 instead of -1 or +1.
  line: 4
  code: |
    import numpy as np

    def threshold_network(X, A, b, c, level):
        H = (X @ A.T >= b).astype(int)
        out = H @ c
        return np.where(out >= level, 1, -1)
- assignment: probabilistic
  exercise: threshold_network
  cause: Adds the hidden thresholds as biases; and the output layer uses > so equality gives -1.
  line: 8
  other_line: 10
  code: |
    import numpy as np

    def threshold_network(X, A, b, c, level):
        result = []
        for x in X:
            h = []
            for j in range(len(A)):
                act = np.dot(A[j], x) + b[j]
                h.append(1 if act >= 0 else -1)
            if np.dot(c, h) > level:
                result.append(1)
            else:
                result.append(-1)
        return np.array(result)
- assignment: probabilistic
  exercise: multiclass_least_squares
  cause: The column of ones is appended last, so the intercepts are in the last row rather than row 0.
  line: 4
  code: |
    import numpy as np

    def multiclass_least_squares(X, T):
        Phi = np.column_stack((X, np.ones(X.shape[0])))
        W = np.linalg.pinv(Phi) @ T
        return W
- assignment: probabilistic
  exercise: sigmoid
  cause: math.exp raises OverflowError for large negative scores.
  line: 7
  code: |
    import numpy as np
    import math

    def sigmoid(x):
        s = []
        for value in x:
            s.append(1 / (1 + math.exp(-value)))
        s = np.array(s)
        return s, s * (1 - s)
- assignment: probabilistic
  exercise: sigmoid
  cause: The derivative is computed as e/(1+e)^2, which is inf/inf = NaN for large negative scores.
  line: 6
  code: |
    import numpy as np

    def sigmoid(x):
        e = np.exp(-x)
        s = 1.0 / (1.0 + e)
        ds = e / (1.0 + e) ** 2
        return s, ds
- assignment: probabilistic
  exercise: class_probabilities
  cause: Subtracts the maximum of the whole matrix rather than of each row, so rows underflow to 0/0 for large scores.
  line: 6
  code: |
    import numpy as np

    def class_probabilities(X, B):
        a = B[:, 0] + X @ B[:, 1:].T
        a = np.hstack([a, np.zeros((len(X), 1))])
        a -= np.max(a)   # for numerical stability
        e = np.exp(a)
        return e / e.sum(axis=1, keepdims=True)
- assignment: probabilistic
  exercise: class_probabilities
  cause: The scores are exponentiated without a shift, so large ones overflow; and the row sums lack keepdims, so the division broadcasts along the wrong axis.
  line: 8
  other_line: 9
  code: |
    import numpy as np

    def class_probabilities(X, B):
        n = X.shape[0]
        X1 = np.insert(X, 0, 1, axis=1)
        scores = np.zeros((n, B.shape[0] + 1))
        scores[:, :-1] = X1.dot(B.T)
        top = np.exp(scores)
        bottom = np.sum(top, axis=1)
        return top / bottom
- assignment: probabilistic
  exercise: log_likelihood
  cause: Clips the probabilities to avoid log(0), which makes the value wrong for large scores.
  line: 8
  code: |
    import numpy as np
    from scipy.special import expit

    EPS = 1e-15

    def log_likelihood(beta, X, t):
        p = expit(X @ beta)
        p = np.clip(p, EPS, 1 - EPS)
        L = np.sum(t * np.log(p) + (1 - t) * np.log(1 - p))
        grad = X.T @ (t - p)
        return L, grad
- assignment: probabilistic
  exercise: log_likelihood
  cause: The gradient is overwritten in each pass instead of accumulated, so only the last row counts.
  line: 10
  code: |
    import numpy as np

    def log_likelihood(beta, X, t):
        total = 0.0
        g = np.zeros(len(beta))
        for i in range(len(t)):
            z = beta @ X[i]
            p = 1 / (1 + np.exp(-z))
            total += t[i] * z - np.logaddexp(0, z)
            g = (t[i] - p) * X[i]
        return total, g
- assignment: probabilistic
  exercise: likelihood_scale
  cause: The likelihood is not recomputed inside the loop, so the loop never ends.
  line: 11
  code: |
    import numpy as np

    def loglik(s, m):
        return -np.logaddexp(0, -s * m).sum()

    def likelihood_scale(X, t, beta, eps):
        m = (2 * t - 1) * (X @ beta)
        s = 1.0
        L = loglik(s, m)
        while L < -eps:
            s = s * 2
        return s
- assignment: probabilistic
  exercise: likelihood_scale
  cause: The search multiplies s by 10, so half of the answer is often large enough too.
  line: 8
  code: |
    import numpy as np

    def likelihood_scale(X, t, beta, eps):
        signs = np.where(t == 1, 1, -1)
        marg = signs * X.dot(beta)
        s = 1
        while np.sum(np.logaddexp(0, -s * marg)) > eps:
            s *= 10
        return float(s)
- assignment: probabilistic
  exercise: lda_log_likelihood
  cause: The normalising constant uses 2 pi instead of (2 pi)^d.
  line: 6
  code: |
    import numpy as np

    def density(x, mu, C):
        diff = x - mu
        q = diff @ np.linalg.inv(C) @ diff
        norm = np.sqrt(2 * np.pi * np.linalg.det(C))
        return np.exp(-q / 2) / norm

    def lda_log_likelihood(X, k, priors, means, cov):
        return sum(np.log(priors[c] * density(x, means[c], cov)) for x, c in zip(X, k))
- assignment: probabilistic
  exercise: lda_log_likelihood
  cause: The log prior is added once per class rather than once per row.
  line: 9
  code: |
    import numpy as np
    from scipy.stats import multivariate_normal

    def lda_log_likelihood(X, k, priors, means, cov):
        ll = 0
        for c in np.unique(k):
            rows = X[k == c]
            ll += np.sum(multivariate_normal.logpdf(rows, mean=means[c], cov=cov))
            ll += np.log(priors[c])
        return ll
- assignment: probabilistic
  exercise: lda_fit
  cause: Averages the class covariances equally instead of weighting them by class size.
  line: 11
  code: |
    import numpy as np

    def lda_fit(X, k):
        K = k.max() + 1
        priors = np.bincount(k) / len(k)
        means = np.array([X[k == c].mean(axis=0) for c in range(K)])
        covs = []
        for c in range(K):
            D = X[k == c] - means[c]
            covs.append(D.T @ D / len(D))
        cov = np.mean(covs, axis=0)
        return priors, means, cov
- assignment: probabilistic
  exercise: lda_fit
  cause: diff @ diff.T on a 1-D vector is an inner product rather than an outer one; and the sum is divided by n - K instead of n.
  line: 14
  other_line: 15
  code: |
    import numpy as np

    def lda_fit(X, k):
        n, d = X.shape
        K = len(set(k))
        priors = np.zeros(K)
        means = np.zeros((K, d))
        for c in range(K):
            priors[c] = np.mean(k == c)
            means[c] = np.mean(X[k == c], axis=0)
        cov = np.zeros((d, d))
        for i in range(n):
            diff = X[i] - means[k[i]]
            cov += diff @ diff.T
        cov = cov / (n - K)
        return priors, means, cov
- assignment: probabilistic
  exercise: lda_rule
  cause: The bias uses the quadratic form of the mean difference instead of the difference of the two quadratic forms.
  line: 7
  code: |
    import numpy as np

    def lda_rule(priors, means, cov):
        Ci = np.linalg.inv(cov)
        delta = means[1] - means[0]
        w = Ci @ delta
        b = np.log(priors[1] / priors[0]) - 0.5 * delta @ Ci @ delta
        return w, b
- assignment: probabilistic
  exercise: bayes_weights
  cause: The word weights are log(theta), without subtracting log(1 - theta).
  line: 8
  code: |
    import numpy as np

    def bayes_weights(theta):
        K, W = theta.shape
        B = np.empty((K, W + 1))
        for c in range(K):
            B[c, 0] = np.log(1 - theta[c]).sum()
            B[c, 1:] = np.log(theta[c])
        return B
- assignment: probabilistic
  exercise: bayes_log_odds
  cause: Takes log2 of the ratio of the log-probabilities, as if they were probabilities.
  line: 7
  code: |
    import numpy as np

    def bayes_log_odds(X, B):
        X1 = np.hstack((np.ones((X.shape[0], 1)), X))
        p0 = X1 @ B[0]
        p1 = X1 @ B[1]
        return np.log2(p1 / p0)
- assignment: probabilistic
  exercise: bayes_log_odds
  cause: The constant column of B is left out; and the result is multiplied by log 2 instead of divided.
  line: 5
  other_line: 6
  code: |
    import numpy as np

    def bayes_log_odds(X, B):
        diff = B[1] - B[0]
        nats = X @ diff[1:]
        bits = nats * np.log(2)
        return bits
- assignment: probabilistic
  exercise: circle_plane
  cause: The bias leaves out the squared length of the centre.
  line: 7
  code: |
    import numpy as np

    def circle_plane(centre, radius):
        cx, cy = centre
        # r^2 - (x - cx)^2 - (y - cy)^2 > 0 inside
        w = [2 * cx, 2 * cy, -1]
        b = radius ** 2
        return np.array(w), b
- assignment: probabilistic
  exercise: xor_bumps
  cause: 'The threshold 0.5 is too low: the two bumps add up to 0.74 on the negative rows.'
  line: 7
  code: |
    import numpy as np

    def xor_bumps():
        centres = np.array([[0., 1.], [1., 0.]])  # on the positive points
        widths = np.array([1., 1.])
        betas = np.array([1., 1.])
        threshold = 0.5
        return centres, widths, betas, threshold
- assignment: perceptron-svm
  exercise: classify
  cause: Subtracts the last entry of z, though it already holds -c.
  line: 5
  code: |
    import numpy as np

    def classify(S, z):
        v = z[:-1]
        c = z[-1]
        labels = []
        for row in S:
            score = np.dot(v, row[:-1]) - c
            labels.append(1 if score >= 0 else -1)
        return np.array(labels)
- assignment: perceptron-svm
  exercise: fakedata
  cause: Draws standard normal points around the origin, so a distant plane leaves only one label.
  line: 5
  code: |
    import numpy as np

    def fakedata(z, n):
        d = len(z) - 1
        pts = np.random.randn(n, d)
        S = np.hstack([pts, np.ones((n, 1))])
        y = np.where(S @ z > 0, 1, -1)
        return S, y
- assignment: perceptron-svm
  exercise: fakedata
  cause: Seeds the generator inside the function, so two calls give the same points.
  line: 4
  code: |
    import numpy as np

    def fakedata(z, n):
        rng = np.random.default_rng(42)
        v, c = z[:-1], -z[-1]
        foot = c * v / (v @ v)
        while True:
            X = foot + rng.normal(size=(n, len(v)))
            y = np.sign(X @ v - c).astype(int)
            if set(y) == {-1, 1}:
                return np.c_[X, np.ones(n)], y
- assignment: perceptron-svm
  exercise: perceptrain
  cause: The step counter starts at 1 and the loop needs k < 1000, so only 999 steps are made.
  line: 7
  code: |
    import numpy as np

    def perceptrain(S, y):
        z = np.zeros(S.shape[1])
        Z_history = [z]
        k = 1
        while k < 1000:
            wrong = y * (S @ z) <= 0
            if wrong.sum() == 0:
                break
            z = z + (S[wrong].T @ y[wrong]) / k
            Z_history.append(z)
            k += 1
        return z, np.array(Z_history)
- assignment: perceptron-svm
  exercise: perceptrain
  cause: The sum of the updates is never reset between steps, so it carries over.
  line: 9
  code: |
    import numpy as np

    MAX_ITER = 1000

    def perceptrain(S, y):
        n, D = S.shape
        z = np.random.randn(D)
        history = [z.copy()]
        update = np.zeros(D)
        for k in range(1, MAX_ITER + 1):
            errors = 0
            for i in range(n):
                if y[i] * S[i].dot(z) <= 0:
                    update += y[i] * S[i]
                    errors += 1
            if errors == 0:
                break
            alpha = 1 / k
            z = z + alpha * update
            history.append(z.copy())
        return z, np.array(history)
- assignment: perceptron-svm
  exercise: perceptrain
  cause: The loop counts from 0, so the first rate 1/k raises ZeroDivisionError.
  line: 5
  code: |
    import numpy as np

    def perceptrain(S, y):
        Z = np.zeros((1, S.shape[1]))
        for k in range(1000):
            z = Z[-1]
            miss = np.where(y * S.dot(z) <= 0)[0]
            if len(miss) == 0:
                break
            lr = 1 / k
            total = np.sum(y[miss, None] * S[miss], axis=0)
            Z = np.vstack([Z, z + lr * total])
        return Z[-1], Z
- assignment: perceptron-svm
  exercise: to_plane
  cause: The norm is taken over the whole row of Z, including the bias entry.
  line: 5
  code: |
    import numpy as np

    def to_plane(S, Z):
        X = S[:, :-1]
        lengths = np.linalg.norm(Z, axis=1)
        V = Z[:, :-1] / lengths[:, np.newaxis]
        c = -Z[:, -1] / lengths
        return X, V, c
- assignment: perceptron-svm
  exercise: to_plane
  cause: v is a view of the row and is normalised first, so the length used for c is then 1 and c is not rescaled.
  line: 10
  code: |
    import numpy as np

    def to_plane(S, Z):
        d = S.shape[1] - 1
        V, c = [], []
        for z in Z.astype(float):
            v = z[:d]
            v /= np.linalg.norm(v)
            V.append(v)
            c.append(-z[d] / np.linalg.norm(z[:d]))
        return S[:, :d], np.array(V), np.array(c)
- assignment: perceptron-svm
  exercise: split
  cause: rng.choice samples with replacement, so test rows repeat.
  line: 5
  code: |
    import numpy as np

    def split(n, fraction, rng):
        n_test = int(round(fraction * n))
        test = rng.choice(n, n_test)
        train = np.setdiff1d(np.arange(n), test)
        return train, test
- assignment: perceptron-svm
  exercise: split
  cause: Shuffles with the global generator instead of rng; and gives the fraction to the training part rather than the test part.
  line: 5
  other_line: 7
  code: |
    import numpy as np

    def split(n, fraction, rng):
        idx = np.arange(n)
        np.random.shuffle(idx)
        cut = int(n * fraction)
        train, test = idx[:cut], idx[cut:]
        return train, test
- assignment: perceptron-svm
  exercise: cv_error
  cause: Averages the fold error rates, which differs from total errors over n when folds differ in size.
  line: 9
  code: |
    import numpy as np

    def cv_error(fit, X, y, folds):
        rates = []
        for f in np.unique(folds):
            held = folds == f
            model = fit(X[~held], y[~held])
            rates.append(np.mean(model(X[held]) != y[held]))
        return np.mean(rates)
- assignment: perceptron-svm
  exercise: cv_error
  cause: Takes the largest fold number as the number of folds, so the last fold is skipped.
  line: 2
  code: |
    def cv_error(fit, X, y, folds):
        K = max(folds)
        wrong = 0
        for k in range(K):
            tr = [i for i in range(len(y)) if folds[i] != k]
            te = [i for i in range(len(y)) if folds[i] == k]
            clf = fit(X[tr], y[tr])
            pred = clf(X[te])
            for p, i in zip(pred, te):
                if p != y[i]:
                    wrong += 1
        return wrong / len(y)
- assignment: perceptron-svm
  exercise: svm_grid
  cause: Passes only the number of folds to cross_val_score, so the given fold assignment is ignored.
  line: 8
  code: |
    import numpy as np
    from sklearn.svm import SVC
    from sklearn.model_selection import cross_val_score

    def svm_grid(X, y, folds, Cs, gammas):
        K = len(np.unique(folds))
        def err(model):
            return 1 - cross_val_score(model, X, y, cv=K).mean()
        linear = np.array([err(SVC(kernel="linear", C=C)) for C in Cs])
        rbf = np.array([[err(SVC(kernel="rbf", C=C, gamma=g)) for g in gammas] for C in Cs])
        return linear, rbf
- assignment: perceptron-svm
  exercise: svm_grid
  cause: The table's rows are one shared list, so every row holds the errors of the last C.
  line: 13
  code: |
    import numpy as np
    from sklearn import svm

    def cv(clf, X, y, folds):
        bad = 0
        for k in set(folds):
            clf.fit(X[folds != k], y[folds != k])
            bad += (clf.predict(X[folds == k]) != y[folds == k]).sum()
        return bad / len(y)

    def svm_grid(X, y, folds, Cs, gammas):
        lin = [0] * len(Cs)
        rbf = [[0] * len(gammas)] * len(Cs)
        for i, C in enumerate(Cs):
            lin[i] = cv(svm.SVC(C=C, kernel='linear'), X, y, folds)
            for j, g in enumerate(gammas):
                rbf[i][j] = cv(svm.SVC(C=C, gamma=g), X, y, folds)
        return np.array(lin), np.array(rbf)
- assignment: perceptron-svm
  exercise: svm_select
  cause: The linear SVM is built without kernel='linear', so it is an RBF SVM.
  line: 6
  code: |
    import numpy as np
    from sklearn.svm import SVC

    def svm_select(X, y, X_test, y_test, Cs, gammas, linear, rbf):
        C1 = Cs[np.argmin(linear)]
        lin_model = SVC(C=C1).fit(X, y)
        e1 = np.mean(lin_model.predict(X_test) != y_test)

        i, j = np.unravel_index(np.argmin(rbf), rbf.shape)
        rbf_model = SVC(C=Cs[i], gamma=gammas[j]).fit(X, y)
        e2 = np.mean(rbf_model.predict(X_test) != y_test)
        return (C1, e1), (Cs[i], gammas[j], e2)
- assignment: perceptron-svm
  exercise: svm_select
  cause: Reports accuracy rather than error; and the kernel SVM is trained with the linear SVM's best C.
  line: 7
  other_line: 12
  code: |
    from sklearn.svm import SVC

    def svm_select(X, y, X_test, y_test, Cs, gammas, linear, rbf):
        def evaluate(**params):
            m = SVC(**params)
            m.fit(X, y)
            return m.score(X_test, y_test)

        best_C = Cs[int(linear.argmin())]
        first = (best_C, evaluate(kernel='linear', C=best_C))
        row, col = divmod(int(rbf.argmin()), len(gammas))
        err = evaluate(kernel='rbf', C=best_C, gamma=gammas[col])
        return first, (Cs[row], gammas[col], err)
- assignment: separability
  exercise: hull_or_plane
  cause: The shared-point program has one constraint that all weights sum to 2, instead of each vector summing to 1.
  line: 12
  code: |
    import numpy as np
    from scipy.optimize import linprog

    def hull_or_plane(A, B):
        n, d = A.shape
        m = len(B)
        G = np.vstack([-np.c_[A, np.ones(n)], np.c_[B, np.ones(m)]])
        r = linprog(np.zeros(d + 1), A_ub=G, b_ub=-np.ones(n + m), bounds=(None, None))
        if r.success:
            return "plane", r.x[:d], r.x[d]
        # no plane, so look for the common point
        E = np.vstack([np.hstack([A.T, -B.T]), np.ones(n + m)])
        rhs = np.append(np.zeros(d), 2)
        r = linprog(np.zeros(n + m), A_eq=E, b_eq=rhs)
        return "point", r.x[:n], r.x[n:]
- assignment: separability
  exercise: hull_or_plane
  cause: Takes the difference of the centroids as the normal, which need not separate disjoint hulls.
  line: 14
  code: |
    from scipy.optimize import linprog

    def common_point(A, B):
        n, m = len(A), len(B)
        eq = [list(A[:, j]) + list(-B[:, j]) for j in range(A.shape[1])]
        eq.append([1] * n + [0] * m)
        eq.append([0] * n + [1] * m)
        return linprog([0] * (n + m), A_eq=eq, b_eq=[0] * A.shape[1] + [1, 1])

    def hull_or_plane(A, B):
        res = common_point(A, B)
        if res.status == 0:
            return ("point", res.x[:len(A)], res.x[len(A):])
        w = A.mean(axis=0) - B.mean(axis=0)
        b = -((A @ w).min() + (B @ w).max()) / 2
        return ("plane", w, b)
- assignment: separability
  exercise: better_weights
  cause: Stops as soon as the loss is halved along w + s u, without checking that every margin is positive.
  line: 8
  code: |
    import numpy as np

    def better_weights(X, t, u, w):
        y = 2 * t - 1
        loss = lambda v: np.logaddexp(0, -y * (X @ v)).sum()
        goal = loss(w) / 2
        s = 1.0
        while loss(w + s * u) > goal:
            s *= 2
        return w + s * u
- assignment: separability
  exercise: better_weights
  cause: Uses the 0/1 labels as signs in the loss, so each 0-labelled row adds log 2 for ever and the search can go on without end.
  line: 4
  code: |
    import numpy as np

    def loss(X, t, w):
        z = t * np.dot(X, w)
        return np.sum(np.logaddexp(0, -z))

    def better_weights(X, t, u, w):
        target = 0.5 * loss(X, t, w)
        k = 1
        while True:
            candidate = k * u
            if loss(X, t, candidate) <= target:
                return candidate
            k += 1
- assignment: separability
  exercise: ml_priors
  cause: 'The multiplier has the wrong sign: +N instead of -N.'
  line: 5
  code: |
    def ml_priors(T):
        Nk = T.sum(axis=0)
        N = Nk.sum()
        # N_k / p_k = lambda  ->  lambda = N
        lam = float(N)
        return Nk / N, lam
- assignment: separability
  exercise: hoeffding
  cause: The size is rounded down instead of up.
  line: 6
  code: |
    import math

    def hoeffding(n, eps, delta):
        bound = 2 * math.exp(-2 * n * eps ** 2)
        needed = math.log(2 / delta) / (2 * eps ** 2)
        return min(bound, 1), int(needed)
- assignment: separability
  exercise: hoeffding
  cause: The search for the size starts at the given n, so it never returns less than n.
  line: 8
  code: |
    import numpy as np

    def prob(n, eps):
        return 2 * np.exp(-2 * n * eps * eps)

    def hoeffding(n, eps, delta):
        bound = prob(n, eps)
        size = n
        while prob(size, eps) > delta:
            size += 1
        return bound, size
- assignment: separability
  exercise: perceptron_updates
  cause: A history row is appended on every visit, even where there was no update.
  line: 14
  code: |
    import numpy as np

    def perceptron_updates(X, y):
        Xb = np.append(X, np.ones((len(X), 1)), axis=1)
        theta = np.zeros(Xb.shape[1])
        rows = [theta]
        changed = True
        while changed:
            changed = False
            for x, label in zip(Xb, y):
                if label * (theta @ x) <= 0:
                    theta = theta + label * x
                    changed = True
                rows.append(theta)
        return np.array(rows)
- assignment: separability
  exercise: perceptron_updates
  cause: Makes only one pass over the data; and the bias grows by 1 instead of by the label.
  line: 8
  other_line: 11
  code: |
    import numpy as np

    def perceptron_updates(X, y):
        n, d = X.shape
        w = np.zeros(d)
        b = 0
        out = [list(w) + [b]]
        for i in range(n):
            if y[i] * (np.dot(w, X[i]) + b) <= 0:
                w += y[i] * X[i]
                b += 1
                out.append(list(w) + [b])
        return np.array(out)
- assignment: separability
  exercise: novikoff_terms
  cause: The update count j starts at 1 instead of 0.
  line: 7
  code: |
    import numpy as np

    def novikoff_terms(H, X, y, u):
        g = min(y * (X @ u))
        R2 = max((X ** 2).sum(axis=1))
        table = []
        for j, h in enumerate(H, start=1):
            table.append([u @ h, j * g, h @ h, j * R2])
        return np.array(table)
- assignment: separability
  exercise: update_bound
  cause: R is the largest column length (axis=0) instead of the largest row length.
  line: 4
  code: |
    import numpy as np

    def update_bound(X, y, u):
        R = np.max(np.linalg.norm(X, axis=0))
        gamma = np.min(y * X.dot(u)) / np.linalg.norm(u)
        return (R / gamma) ** 2
- assignment: separability
  exercise: cluster_witness
  cause: The equations leave out the bias coordinate, so the weights of the two classes need not balance.
  line: 10
  code: |
    import numpy as np
    from scipy.optimize import linprog

    POS = [(0, 0), (-0.1, 0.1), (-0.3, -0.2), (0.2, 0.1), (0.2, -0.1)]
    NEG = [(-1.1, -1), (-1.3, -1.2), (-1, -1), (1, 1), (0.9, 1.2), (1.1, 1)]

    def cluster_witness():
        E = np.array(POS + NEG)
        y = np.array([1] * 5 + [-1] * 6)
        signed = E * y[:, None]
        A_eq = np.vstack([signed.T, np.ones(11)])
        b_eq = np.zeros(len(A_eq))
        b_eq[-1] = 1
        return linprog(np.zeros(11), A_eq=A_eq, b_eq=b_eq).x
- assignment: separability
  exercise: bump_map
  cause: The bumps use the distance rather than the squared distance.
  line: 5
  code: |
    import numpy as np

    def bump(X, centre):
        dist = np.linalg.norm(X - centre, axis=1)
        return np.exp(-dist / 2)

    def bump_map(X):
        F = np.stack([bump(X, np.array([0, 0])), bump(X, np.array([1, 1]))], axis=1)
        w = np.array([1.0, 0.0])   # only the first bump matters
        b = -0.7
        return F, w, b

- assignment: discriminants
  exercise: functional_grid
  cause: "The grid is built with xs along the rows, so the result is transposed."
  line: 5
  code: |
    import numpy as np


    def functional_grid(w, b, xs, ys):
        gx, gy = np.meshgrid(xs, ys, indexing="ij")
        values = w[0] * gx + w[1] * gy + b
        return values
- assignment: discriminants
  exercise: functional_grid
  cause: "The bias is never added to the grid values."
  line: 9
  code: |
    import numpy as np


    def functional_grid(w, b, xs, ys):
        Z = np.zeros((len(ys), len(xs)))
        for j in range(len(ys)):
            for i in range(len(xs)):
                point = np.array([xs[i], ys[j]])
                Z[j, i] = np.dot(w, point)
        return Z
- assignment: discriminants
  exercise: level_points
  cause: "It uses axis intercepts on the non-zero weights, and both are the origin when value is 0."
  line: 12
  code: |
    import numpy as np


    def level_points(w, value):
        d = len(w)
        points = np.zeros((2, d))
        nonzero = np.nonzero(w)[0]
        i = nonzero[0]
        points[0, i] = value / w[i]
        if len(nonzero) > 1:
            j = nonzero[1]
            points[1, j] = value / w[j]
        else:
            points[1] = points[0]
            points[1, (i + 1) % d] = 1
        return points
- assignment: discriminants
  exercise: level_points
  cause: "It always solves for the second coordinate, dividing by a weight that can be 0."
  line: 9
  code: |
    import numpy as np


    def level_points(w, value):
        p = np.zeros(len(w))
        q = np.zeros(len(w))
        q[0] = 1.0
        for point in (p, q):
            point[1] = (value - w[0] * point[0]) / w[1]
        return np.vstack([p, q])
- assignment: discriminants
  exercise: boundary_segment
  cause: "It always takes the points at x = -r and x = r, which lie outside the square for steep lines."
  line: 8
  code: |
    import numpy as np


    def boundary_segment(w, b, r):
        if w[1] == 0:
            x = -b / w[0]
            return np.array([[x, -r], [x, r]])
        xs = np.array([-r, r])
        ys = -(w[0] * xs + b) / w[1]
        return np.column_stack([xs, ys])
- assignment: discriminants
  exercise: boundary_segment
  cause: "A corner is found from both of its edges and duplicates are not removed, so the same point can be returned twice."
  line: 15
  code: |
    import numpy as np


    def boundary_segment(w, b, r):
        points = []
        for edge in (-r, r):
            if w[1] != 0:
                y = -(b + w[0] * edge) / w[1]
                if abs(y) <= r + 1e-9:
                    points.append([edge, y])
            if w[0] != 0:
                x = -(b + w[1] * edge) / w[0]
                if abs(x) <= r + 1e-9:
                    points.append([x, edge])
        return np.array(points[:2])
- assignment: discriminants
  exercise: predict
  cause: "np.sign gives 0 rather than +1 for a score of exactly 0."
  line: 6
  code: |
    import numpy as np


    def predict(X, w, b):
        scores = X @ w + b
        labels = np.sign(scores)
        return labels.astype(int)
- assignment: discriminants
  exercise: predict
  cause: "It returns labels 0 and 1 instead of -1 and +1."
  line: 7
  code: |
    import numpy as np


    def predict(X, w, b):
        scores = np.dot(X, w) + b
        positive = scores >= 0
        return positive.astype(int)
- assignment: discriminants
  exercise: offset_through
  cause: "The minus sign is lost when solving w.p + b = 0 for b."
  line: 5
  code: |
    import numpy as np


    def offset_through(w, p):
        b = np.dot(w, p)
        return float(b)
- assignment: discriminants
  exercise: boundary_shift
  cause: "It returns the unsigned distance."
  line: 6
  code: |
    import numpy as np


    def boundary_shift(w, b):
        length = np.sqrt(np.sum(w ** 2))
        distance = abs(b) / length
        return distance
- assignment: discriminants
  exercise: boundary_shift
  cause: "It divides by the squared length of w instead of its length."
  line: 5
  code: |
    import numpy as np


    def boundary_shift(w, b):
        norm_w = np.dot(w, w)
        s = -b / norm_w
        return s
- assignment: discriminants
  exercise: transform
  cause: "It multiplies by M instead of its transpose."
  line: 7
  code: |
    import numpy as np


    def transform(X, M):
        X = np.asarray(X)
        M = np.asarray(M)
        Z = X @ M
        return Z
- assignment: discriminants
  exercise: rotate_scale
  cause: "The matrices are multiplied in the wrong order, so it rotates first and then scales."
  line: 8
  code: |
    import numpy as np


    def rotate_scale(angle, scales):
        c, s = np.cos(angle), np.sin(angle)
        R = np.array([[c, -s], [s, c]])
        S = np.diag(scales)
        return S @ R
- assignment: discriminants
  exercise: rotate_scale
  cause: "The images of the basis vectors are written as rows, so the rotation is clockwise."
  line: 7
  code: |
    import numpy as np


    def rotate_scale(angle, scales):
        cos = np.cos(angle)
        sin = np.sin(angle)
        rotation = np.array([[cos, sin], [-sin, cos]])
        scaling = np.array([[scales[0], 0], [0, scales[1]]])
        M = rotation.dot(scaling)
        return M
- assignment: discriminants
  exercise: transformed_covariance
  cause: "It computes M^T M instead of M M^T."
  line: 6
  code: |
    import numpy as np


    def transformed_covariance(M):
        M = np.array(M, dtype=float)
        cov = M.T @ M
        return cov
- assignment: discriminants
  exercise: sqrt_psd
  cause: "Slightly negative eigenvalues are not clipped, which gives NaN on singular matrices."
  line: 6
  code: |
    import numpy as np


    def sqrt_psd(A):
        vals, vecs = np.linalg.eigh(A)
        roots = np.sqrt(vals)
        R = vecs @ np.diag(roots) @ vecs.T
        return R
- assignment: discriminants
  exercise: sqrt_psd
  cause: "The eigenvectors are treated as rows, so the transpose is on the wrong side."
  line: 8
  code: |
    import numpy as np


    def sqrt_psd(A):
        eigenvalues, V = np.linalg.eigh(A)
        eigenvalues = np.maximum(eigenvalues, 0)
        D = np.diag(np.sqrt(eigenvalues))
        return V.T @ D @ V
- assignment: discriminants
  exercise: whiten
  cause: "It does PCA whitening and never rotates back, so W is not the symmetric inverse root."
  line: 8
  code: |
    import numpy as np


    def whiten(X):
        Xc = X - X.mean(axis=0)
        S = np.cov(Xc, rowvar=False)
        vals, vecs = np.linalg.eigh(S)
        W = vecs @ np.diag(1 / np.sqrt(vals))
        return Xc @ W
- assignment: discriminants
  exercise: whiten
  cause: "np.cov treats rows as variables, so the covariance is n by n."
  line: 6
  code: |
    import numpy as np
    from scipy.linalg import sqrtm


    def whiten(X):
        S = np.cov(X)
        root = sqrtm(S)
        W = np.linalg.inv(root)
        return X @ W
- assignment: discriminants
  exercise: mean_difference
  cause: "The means have no axis, so they average all entries to a scalar."
  line: 7
  code: |
    import numpy as np


    def mean_difference(X, y):
        pos = X[y == 1]
        neg = X[y == -1]
        return np.mean(pos) - np.mean(neg)
- assignment: discriminants
  exercise: fisher_direction
  cause: "It adds the class covariances without weighting them by class size."
  line: 8
  code: |
    import numpy as np


    def fisher_direction(X, y):
        X1 = X[y == 1]
        X0 = X[y == -1]
        diff = X1.mean(axis=0) - X0.mean(axis=0)
        S = np.cov(X1.T) + np.cov(X0.T)
        return np.linalg.solve(S, diff)
- assignment: discriminants
  exercise: fisher_direction
  cause: "The scatter matrix is computed without subtracting the overall mean."
  line: 8
  code: |
    import numpy as np


    def fisher_direction(X, y):
        n = X.shape[0]
        m1 = np.mean(X[y > 0], axis=0)
        m0 = np.mean(X[y < 0], axis=0)
        S = X.T @ X / (n - 1)
        S_inv = np.linalg.inv(S)
        w = S_inv @ (m1 - m0)
        return w
- assignment: discriminants
  exercise: fisher
  cause: "The boundary goes through the overall mean rather than the midpoint of the class means."
  line: 11
  code: |
    import numpy as np


    def fisher(X, y):
        pos, neg = X[y == 1], X[y == -1]
        m1, m0 = pos.mean(axis=0), neg.mean(axis=0)
        S1 = np.cov(pos, rowvar=False)
        S0 = np.cov(neg, rowvar=False)
        S = (S1 + S0) / 2
        w = np.linalg.solve(S, m1 - m0)
        mid = X.mean(axis=0)
        b = -w @ mid
        return w, b
- assignment: discriminants
  exercise: fisher
  cause: "Each class covariance divides by the class size instead of the size minus 1."
  line: 7
  code: |
    import numpy as np


    def class_stats(A):
        m = A.mean(axis=0)
        D = A - m
        S = D.T @ D / len(A)
        return m, S


    def fisher(X, y):
        m1, S1 = class_stats(X[y == 1])
        m0, S0 = class_stats(X[y == -1])
        S = 0.5 * (S1 + S0)
        w = np.linalg.inv(S) @ (m1 - m0)
        b = -np.dot(w, (m1 + m0) / 2)
        return w, b
- assignment: discriminants
  exercise: least_squares
  cause: "The targets of the negative class lack their minus sign."
  line: 7
  code: |
    import numpy as np


    def least_squares(X, y):
        n1 = np.sum(y == 1)
        n0 = np.sum(y == -1)
        t = np.where(y == 1, 1 / n1, 1 / n0)
        w = np.linalg.solve(X.T @ X, X.T @ t)
        return w
- assignment: discriminants
  exercise: least_squares
  cause: "It returns the whole tuple from lstsq instead of the solution."
  line: 8
  code: |
    import numpy as np


    def least_squares(X, y):
        t = np.zeros(len(y))
        t[y == 1] = 1 / (y == 1).sum()
        t[y == -1] = -1 / (y == -1).sum()
        w = np.linalg.lstsq(X, t, rcond=None)
        return w
- assignment: discriminants
  exercise: margins
  cause: "It divides by the length of w, giving geometric instead of functional margins."
  line: 6
  code: |
    import numpy as np


    def margins(X, y, w):
        scores = X @ w
        return y * scores / np.linalg.norm(w)
- assignment: discriminants
  exercise: misclassified
  cause: "A margin of exactly 0 is not counted as misclassified."
  line: 7
  code: |
    import numpy as np


    def misclassified(X, y, w):
        scores = X.dot(w)
        m = y * scores
        return m < 0
- assignment: discriminants
  exercise: misclassified
  cause: "It compares predictions with labels, so a positive row on the boundary counts as right."
  line: 7
  code: |
    import numpy as np


    def misclassified(X, y, w):
        scores = X @ w
        predictions = np.where(scores >= 0, 1, -1)
        wrong = predictions != y
        return wrong
- assignment: discriminants
  exercise: perceptron_gradient
  cause: "It returns the update direction, which is minus the gradient."
  line: 8
  code: |
    import numpy as np


    def perceptron_gradient(w, X, y):
        grad = np.zeros(len(w))
        for xi, yi in zip(X, y):
            if yi * np.dot(w, xi) <= 0:
                grad += yi * xi
        return grad
- assignment: discriminants
  exercise: perceptron_gradient
  cause: "The labels are multiplied with the rows without a new axis, so they broadcast along the columns."
  line: 7
  code: |
    import numpy as np


    def perceptron_gradient(w, X, y):
        margins = y * (X @ w)
        mask = margins <= 0
        terms = y[mask] * X[mask]
        return -terms.sum(axis=0)
- assignment: discriminants
  exercise: batch_perceptron
  cause: "w is updated in place, so all later history rows are the same array."
  line: 12
  code: |
    import numpy as np


    def batch_perceptron(X, y, rate, max_steps):
        w = np.zeros(X.shape[1])
        history = [w.copy()]
        for step in range(max_steps):
            wrong = y * (X @ w) <= 0
            if not wrong.any():
                break
            w += rate * (y[wrong] @ X[wrong])
            history.append(w)
        return np.array(history)
- assignment: discriminants
  exercise: batch_perceptron
  cause: "It stops when the gradient is zero, which also happens when misclassified terms cancel."
  line: 15
  code: |
    import numpy as np


    def gradient(w, X, y):
        bad = y * (X @ w) <= 0
        return -(X[bad] * y[bad][:, None]).sum(axis=0)


    def batch_perceptron(X, y, rate, max_steps):
        n, d = X.shape
        w = np.zeros(d)
        ws = [w]
        for _ in range(max_steps):
            g = gradient(w, X, y)
            if np.all(g == 0):
                break
            w = w - rate * g
            ws.append(w)
        return np.vstack(ws)
- assignment: discriminants
  exercise: online_perceptron
  cause: "The limit is only checked between passes, so the run can exceed max_updates."
  line: 12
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
                if y[i] * (w @ X[i]) <= 0:
                    w = w + rate * y[i] * X[i]
                    history.append(w.copy())
                    updates += 1
                    mistakes += 1
            if mistakes == 0:
                break
        return np.array(history)
- assignment: discriminants
  exercise: online_perceptron
  cause: "The history leaves out the initial zero vector."
  line: 6
  code: |
    import numpy as np


    def online_perceptron(X, y, rate, max_updates):
        w = np.zeros(X.shape[1])
        history = []
        for _ in range(max_updates):
            idx = np.where(y * (X @ w) <= 0)[0]
            if len(idx) == 0:
                break
            i = np.random.choice(idx)
            w = w + rate * y[i] * X[i]
            history.append(w)
        return np.array(history)
- assignment: discriminants
  exercise: perceptron_with_bias
  cause: "The constant column is put first but the bias is read from the last weight."
  line: 13
  code: |
    import numpy as np


    def perceptron_with_bias(X, y, max_updates):
        n = len(X)
        Xb = np.hstack([np.ones((n, 1)), X])
        v = np.zeros(Xb.shape[1])
        for _ in range(max_updates):
            wrong = np.flatnonzero(y * (Xb @ v) <= 0)
            if wrong.size == 0:
                break
            v += y[wrong[0]] * Xb[wrong[0]]
        return v[:-1], v[-1]
- assignment: discriminants
  exercise: perceptron_with_bias
  cause: "The bias update adds 1 instead of the label."
  line: 14
  code: |
    import numpy as np


    def perceptron_with_bias(X, y, max_updates):
        w = np.zeros(X.shape[1])
        b = 0.0
        count = 0
        while count < max_updates:
            margins = y * (X @ w + b)
            if np.all(margins > 0):
                break
            i = np.argmin(margins)
            w = w + y[i] * X[i]
            b = b + 1
            count += 1
        return w, b
- assignment: discriminants
  exercise: logistic_fit
  cause: "It leaves on the default L2 penalty of LogisticRegression."
  line: 6
  code: |
    import numpy as np
    from sklearn.linear_model import LogisticRegression


    def logistic_fit(X, y):
        model = LogisticRegression(max_iter=1000)
        model.fit(X, y)
        w = model.coef_[0]
        b = model.intercept_[0]
        return w, b
- assignment: discriminants
  exercise: logistic_fit
  cause: "coef_ is returned with shape (1, d) instead of (d,)."
  line: 8
  code: |
    import numpy as np
    from sklearn.linear_model import LogisticRegression


    def logistic_fit(X, y):
        clf = LogisticRegression(C=1e10, tol=1e-8, max_iter=10000)
        clf.fit(X, y)
        w = clf.coef_
        b = float(clf.intercept_[0])
        return w, b
- assignment: discriminants
  exercise: svm_fit
  cause: "LinearSVC penalises the bias, so it minimises a different objective."
  line: 6
  code: |
    import numpy as np
    from sklearn.svm import LinearSVC


    def svm_fit(X, y, C):
        svm = LinearSVC(C=C, loss="hinge", max_iter=100000)
        svm.fit(X, y)
        return svm.coef_.ravel(), svm.intercept_[0]
- assignment: discriminants
  exercise: svm_fit
  cause: "C is never passed to the SVM."
  line: 6
  code: |
    import numpy as np
    from sklearn.svm import SVC


    def svm_fit(X, y, C):
        model = SVC(kernel="linear", tol=1e-6)
        model.fit(X, y)
        w = model.coef_.flatten()
        b = model.intercept_.item()
        return w, b
- assignment: perceptron-svm
  exercise: classify
  cause: "A score of exactly 0 gets -1 instead of +1."
  line: 7
  code: |
    import numpy as np


    def classify(S, z):
        scores = S @ z
        labels = np.ones(len(S), dtype=int)
        labels[scores <= 0] = -1
        return labels
- assignment: perceptron-svm
  exercise: classify
  cause: "The last entry of z is taken as c although it is -c."
  line: 7
  code: |
    import numpy as np


    def classify(S, z):
        X = S[:, :-1]
        v = z[:-1]
        c = z[-1]
        scores = X @ v - c
        return np.where(scores >= 0, 1, -1)
- assignment: perceptron-svm
  exercise: fakedata
  cause: "The points are drawn around the origin, so a distant plane leaves only one label."
  line: 6
  code: |
    import numpy as np


    def fakedata(z, n):
        d = len(z) - 1
        X = np.random.randn(n, d)
        S = np.hstack([X, np.ones((n, 1))])
        y = np.where(S @ z > 0, 1, -1)
        return S, y
- assignment: perceptron-svm
  exercise: fakedata
  cause: "The centre on the plane divides by the length of v rather than its square, so it misses the plane unless v is a unit vector."
  line: 8
  code: |
    import numpy as np


    def fakedata(z, n):
        rng = np.random.default_rng()
        v = z[:-1]
        c = -z[-1]
        centre = c * v / np.linalg.norm(v)
        X = centre + rng.normal(size=(n, len(v)))
        S = np.column_stack([X, np.ones(n)])
        y = np.sign(S @ z).astype(int)
        return S, y
- assignment: perceptron-svm
  exercise: perceptrain
  cause: "The loop runs for only 999 steps."
  line: 7
  code: |
    import numpy as np


    def perceptrain(S, y):
        z = np.zeros(S.shape[1])
        Z_history = [z]
        for k in range(1, 1000):
            wrong = y * (S @ z) <= 0
            if not np.any(wrong):
                break
            z = z + (1 / k) * (y[wrong] @ S[wrong])
            Z_history.append(z)
        return z, np.array(Z_history)
- assignment: perceptron-svm
  exercise: perceptrain
  cause: "It averages over the misclassified rows instead of summing."
  line: 14
  code: |
    import numpy as np


    def perceptrain(S, y):
        n, m = S.shape
        z = np.zeros(m)
        history = [z.copy()]
        k = 1
        while k <= 1000:
            margins = y * S.dot(z)
            bad = margins <= 0
            if bad.sum() == 0:
                break
            step = np.mean(y[bad, None] * S[bad], axis=0)
            z += step / k
            history.append(z.copy())
            k += 1
        return z, np.array(history)
- assignment: perceptron-svm
  exercise: to_plane
  cause: "The offsets are not divided by the lengths of the normals."
  line: 9
  code: |
    import numpy as np


    def to_plane(S, Z):
        X = S[:, :-1]
        W = Z[:, :-1]
        norms = np.linalg.norm(W, axis=1)
        V = W / norms[:, None]
        c = -Z[:, -1]
        return X, V, c
- assignment: perceptron-svm
  exercise: to_plane
  cause: "The norm includes the bias entry, so the rows of V are not unit vectors."
  line: 7
  code: |
    import numpy as np


    def to_plane(S, Z):
        d = S.shape[1] - 1
        X = S[:, :d]
        lengths = np.linalg.norm(Z, axis=1, keepdims=True)
        Zn = Z / lengths
        V = Zn[:, :d]
        c = -Zn[:, d]
        return X, V, c
- assignment: perceptron-svm
  exercise: split
  cause: "The test rows are drawn with replacement."
  line: 6
  code: |
    import numpy as np


    def split(n, fraction, rng):
        n_test = int(round(fraction * n))
        test = rng.choice(n, size=n_test)
        train = np.setdiff1d(np.arange(n), test)
        return train, test
- assignment: perceptron-svm
  exercise: cv_error
  cause: "It averages the fold error rates, which is wrong for folds of unequal size."
  line: 10
  code: |
    import numpy as np


    def cv_error(fit, X, y, folds):
        errors = []
        for k in np.unique(folds):
            test = folds == k
            model = fit(X[~test], y[~test])
            pred = model(X[test])
            errors.append(np.mean(pred != y[test]))
        return np.mean(errors)
- assignment: perceptron-svm
  exercise: cv_error
  cause: "The number of folds is taken as the largest fold number, so the last fold is skipped."
  line: 5
  code: |
    import numpy as np


    def cv_error(fit, X, y, folds):
        K = np.max(folds)
        wrong = 0
        for k in range(K):
            X_train, y_train = X[folds != k], y[folds != k]
            X_val, y_val = X[folds == k], y[folds == k]
            predict = fit(X_train, y_train)
            wrong += np.sum(predict(X_val) != y_val)
        return wrong / len(y)
- assignment: perceptron-svm
  exercise: svm_grid
  cause: "The tables hold accuracies instead of errors."
  line: 11
  code: |
    import numpy as np
    from sklearn.model_selection import PredefinedSplit, cross_val_score
    from sklearn.svm import SVC


    def svm_grid(X, y, folds, Cs, gammas):
        cv = PredefinedSplit(folds)

        def error(model):
            scores = cross_val_score(model, X, y, cv=cv)
            return scores.mean()

        linear = np.zeros(len(Cs))
        rbf = np.zeros((len(Cs), len(gammas)))
        for i, C in enumerate(Cs):
            linear[i] = error(SVC(kernel="linear", C=C))
            for j, gamma in enumerate(gammas):
                rbf[i, j] = error(SVC(kernel="rbf", C=C, gamma=gamma))
        return linear, rbf
- assignment: perceptron-svm
  exercise: svm_grid
  cause: "The linear SVM is built without kernel=\"linear\", so it uses the default RBF kernel."
  line: 17
  code: |
    import numpy as np
    from sklearn.svm import SVC


    def cv(model, X, y, folds):
        mistakes = 0
        for k in set(folds):
            model.fit(X[folds != k], y[folds != k])
            mistakes += (model.predict(X[folds == k]) != y[folds == k]).sum()
        return mistakes / len(y)


    def svm_grid(X, y, folds, Cs, gammas):
        linear = []
        rbf = []
        for C in Cs:
            linear.append(cv(SVC(C=C), X, y, folds))
            row = [cv(SVC(C=C, kernel="rbf", gamma=g), X, y, folds) for g in gammas]
            rbf.append(row)
        return np.array(linear), np.array(rbf)
- assignment: perceptron-svm
  exercise: svm_select
  cause: "The flat argmin is unravelled with the number of rows instead of the number of columns."
  line: 11
  code: |
    import numpy as np
    from sklearn.svm import SVC


    def svm_select(X, y, X_test, y_test, Cs, gammas, linear, rbf):
        C_lin = Cs[np.argmin(linear)]
        lin = SVC(kernel="linear", C=C_lin).fit(X, y)
        err_lin = np.mean(lin.predict(X_test) != y_test)

        best = np.argmin(rbf)
        i, j = divmod(best, len(Cs))
        ker = SVC(kernel="rbf", C=Cs[i], gamma=gammas[j]).fit(X, y)
        err_rbf = np.mean(ker.predict(X_test) != y_test)
        return (C_lin, err_lin), (Cs[i], gammas[j], err_rbf)
- assignment: probabilistic
  exercise: xor_witness
  cause: "The weights are not normalised to sum to 1."
  line: 6
  code: |
    import numpy as np


    def xor_witness():
        # by symmetry all four rows get the same weight
        a = np.array([0.5, 0.5, 0.5, 0.5])
        return a
- assignment: probabilistic
  exercise: separate
  cause: "linprog's default bounds force w and b to be non-negative."
  line: 11
  code: |
    import numpy as np
    from scipy.optimize import linprog


    def separate(X, t):
        n, d = X.shape
        y = 2 * t - 1
        X1 = np.hstack([X, np.ones((n, 1))])
        A_ub = -y[:, None] * X1
        b_ub = -np.ones(n)
        res = linprog(np.zeros(d + 1), A_ub=A_ub, b_ub=b_ub)
        if not res.success:
            return None
        return res.x[:d], res.x[d]
- assignment: probabilistic
  exercise: separate
  cause: "The right-hand side is not negated when the inequalities are flipped, so margins need only be at least -1."
  line: 11
  code: |
    import numpy as np
    from scipy.optimize import linprog


    def separate(X, t):
        n, d = X.shape
        rows = []
        for x, label in zip(X, t):
            y = 1 if label == 1 else -1
            rows.append(-y * np.append(x, 1))
        rhs = np.ones(n)
        result = linprog(np.zeros(d + 1), A_ub=np.array(rows), b_ub=rhs, bounds=(None, None))
        if result.status != 0:
            return None
        return result.x[:-1], result.x[-1]
- assignment: probabilistic
  exercise: hull_gap
  cause: "The gap is not divided by the length of w."
  line: 7
  code: |
    import numpy as np


    def hull_gap(A, B, w):
        proj_a = A @ w
        proj_b = B @ w
        gap = proj_a.min() - proj_b.max()
        return float(gap)
- assignment: probabilistic
  exercise: hull_gap
  cause: "It takes the absolute value, so overlapping sets get a positive gap."
  line: 8
  code: |
    import numpy as np


    def hull_gap(A, B, w):
        u = w / np.linalg.norm(w)
        lowest = min(np.dot(a, u) for a in A)
        highest = max(np.dot(b, u) for b in B)
        return abs(lowest - highest)
- assignment: probabilistic
  exercise: threshold_network
  cause: "The hidden thresholds are added as biases instead of being subtracted."
  line: 5
  code: |
    import numpy as np


    def threshold_network(X, A, b, c, level):
        pre = X @ A.T + b
        H = np.where(pre >= 0, 1, -1)
        total = H @ c
        return np.where(total >= level, 1, -1)
- assignment: probabilistic
  exercise: threshold_network
  cause: "The hidden units output 0 and 1 instead of -1 and +1."
  line: 7
  code: |
    import numpy as np


    def threshold_network(X, A, b, c, level):
        outputs = []
        for x in X:
            h = (A @ x >= b).astype(int)
            if np.dot(c, h) >= level:
                outputs.append(1)
            else:
                outputs.append(-1)
        return np.array(outputs)
- assignment: probabilistic
  exercise: multiclass_least_squares
  cause: "The column of ones is appended last, so the intercepts end up in the last row."
  line: 6
  code: |
    import numpy as np


    def multiclass_least_squares(X, T):
        ones = np.ones((X.shape[0], 1))
        X1 = np.concatenate([X, ones], axis=1)
        W = np.linalg.pinv(X1) @ T
        return W
- assignment: probabilistic
  exercise: multiclass_least_squares
  cause: "The ones are a 1-D array, so hstack with the 2-D X raises."
  line: 6
  code: |
    import numpy as np


    def multiclass_least_squares(X, T):
        n = len(X)
        Phi = np.hstack((np.ones(n), X))
        W, _, _, _ = np.linalg.lstsq(Phi, T, rcond=None)
        return W
- assignment: probabilistic
  exercise: sigmoid
  cause: "The derivative formula overflows to inf/inf for very negative scores."
  line: 7
  code: |
    import numpy as np


    def sigmoid(x):
        e = np.exp(-x)
        s = 1 / (1 + e)
        ds = e / (1 + e) ** 2
        return s, ds
- assignment: probabilistic
  exercise: sigmoid
  cause: "The derivative applies s(1 - s) to the input instead of to the sigmoid."
  line: 7
  code: |
    import numpy as np


    def sigmoid(x):
        x = np.asarray(x, dtype=float)
        s = 1.0 / (1.0 + np.exp(-x))
        ds = x * (1 - x)
        return s, ds
- assignment: probabilistic
  exercise: class_probabilities
  cause: "The row maximum is not subtracted, so large scores overflow."
  line: 8
  code: |
    import numpy as np


    def class_probabilities(X, B):
        n = X.shape[0]
        X1 = np.column_stack([np.ones(n), X])
        scores = np.column_stack([X1 @ B.T, np.zeros(n)])
        E = np.exp(scores)
        return E / E.sum(axis=1, keepdims=True)
- assignment: probabilistic
  exercise: class_probabilities
  cause: "The row sums lack keepdims, so the division broadcasts along the wrong axis."
  line: 9
  code: |
    import numpy as np


    def class_probabilities(X, B):
        a = X @ B[:, 1:].T + B[:, 0]
        a = np.hstack([a, np.zeros((len(X), 1))])
        a = a - a.max(axis=1, keepdims=True)
        exp_a = np.exp(a)
        probs = exp_a / np.sum(exp_a, axis=1)
        return probs
- assignment: probabilistic
  exercise: log_likelihood
  cause: "It takes logs of probabilities that round to 0 or 1 for large scores."
  line: 7
  code: |
    import numpy as np


    def log_likelihood(beta, X, t):
        z = X @ beta
        p = 1 / (1 + np.exp(-z))
        value = np.sum(t * np.log(p) + (1 - t) * np.log(1 - p))
        gradient = X.T @ (t - p)
        return value, gradient
- assignment: probabilistic
  exercise: log_likelihood
  cause: "It returns the gradient of the loss, with p - t instead of t - p."
  line: 8
  code: |
    import numpy as np
    from scipy.special import expit


    def log_likelihood(beta, X, t):
        z = X.dot(beta)
        value = np.sum(t * z - np.logaddexp(0, z))
        error = expit(z) - t
        grad = error @ X
        return value, grad
- assignment: probabilistic
  exercise: likelihood_scale
  cause: "The search multiplies s by 10, so half of the result can be large enough too."
  line: 12
  code: |
    import numpy as np


    def likelihood_scale(X, t, beta, eps):
        m = (2 * t - 1) * (X @ beta)

        def L(s):
            return -np.sum(np.logaddexp(0, -s * m))

        s = 1.0
        while L(s) < -eps:
            s *= 10
        return s
- assignment: probabilistic
  exercise: likelihood_scale
  cause: "It uses the 0/1 labels as signs, so rows with label 0 have margin 0 and the search never succeeds."
  line: 5
  code: |
    import numpy as np


    def likelihood_scale(X, t, beta, eps):
        margins = t * (X @ beta)
        s = 1.0
        for _ in range(100):
            loglik = -np.logaddexp(0, -s * margins).sum()
            if loglik >= -eps:
                break
            s = 2 * s
        return s
- assignment: probabilistic
  exercise: lda_log_likelihood
  cause: "The constant log(2 pi) is not multiplied by the dimension."
  line: 6
  code: |
    import numpy as np


    def lda_log_likelihood(X, k, priors, means, cov):
        inv = np.linalg.inv(cov)
        log_norm = -0.5 * (np.log(2 * np.pi) + np.log(np.linalg.det(cov)))
        total = 0.0
        for x, c in zip(X, k):
            diff = x - means[c]
            total += np.log(priors[c]) + log_norm - 0.5 * diff @ inv @ diff
        return total
- assignment: probabilistic
  exercise: lda_log_likelihood
  cause: "The log prior is added once per class rather than once per row."
  line: 12
  code: |
    import numpy as np
    from scipy.stats import multivariate_normal


    def lda_log_likelihood(X, k, priors, means, cov):
        total = 0
        for c in range(len(priors)):
            rows = X[k == c]
            if len(rows) == 0:
                continue
            logpdf = multivariate_normal.logpdf(rows, mean=means[c], cov=cov)
            total += np.log(priors[c]) + np.sum(logpdf)
        return total
- assignment: probabilistic
  exercise: lda_fit
  cause: "The pooled scatter is divided by n - K instead of n."
  line: 10
  code: |
    import numpy as np


    def lda_fit(X, k):
        n, d = X.shape
        K = k.max() + 1
        priors = np.bincount(k) / n
        means = np.array([X[k == c].mean(axis=0) for c in range(K)])
        D = X - means[k]
        cov = D.T @ D / (n - K)
        return priors, means, cov
- assignment: probabilistic
  exercise: lda_fit
  cause: "diff @ diff.T on a 1-D vector is an inner product, not the outer product."
  line: 16
  code: |
    import numpy as np


    def lda_fit(X, k):
        n, d = X.shape
        classes = np.unique(k)
        priors = np.zeros(len(classes))
        means = np.zeros((len(classes), d))
        cov = np.zeros((d, d))
        for c in classes:
            Xc = X[k == c]
            priors[c] = len(Xc) / n
            means[c] = Xc.mean(axis=0)
            for x in Xc:
                diff = x - means[c]
                cov += diff @ diff.T
        return priors, means, cov / n
- assignment: probabilistic
  exercise: lda_rule
  cause: "The bias leaves out the log prior ratio."
  line: 7
  code: |
    import numpy as np


    def lda_rule(priors, means, cov):
        mu0, mu1 = means
        w = np.linalg.solve(cov, mu1 - mu0)
        b = -0.5 * w @ (mu0 + mu1)
        return w, b
- assignment: probabilistic
  exercise: lda_rule
  cause: "The bias uses the quadratic form of the mean difference instead of the difference of quadratic forms."
  line: 9
  code: |
    import numpy as np


    def lda_rule(priors, means, cov):
        P = np.linalg.inv(cov)
        delta = means[1] - means[0]
        w = P @ delta
        prior_term = np.log(priors[1] / priors[0])
        b = prior_term - 0.5 * delta @ P @ delta
        return w, b
- assignment: probabilistic
  exercise: bayes_weights
  cause: "The word weights are log theta instead of the log odds."
  line: 8
  code: |
    import numpy as np


    def bayes_weights(theta):
        K, W = theta.shape
        B = np.zeros((K, W + 1))
        B[:, 0] = np.log(1 - theta).sum(axis=1)
        B[:, 1:] = np.log(theta)
        return B
- assignment: probabilistic
  exercise: bayes_weights
  cause: "The constant sums over classes instead of over words."
  line: 6
  code: |
    import numpy as np


    def bayes_weights(theta):
        weights = np.log(theta / (1 - theta))
        const = np.sum(np.log(1 - theta), axis=0)
        B = np.column_stack((const, weights))
        return B
- assignment: probabilistic
  exercise: bayes_log_odds
  cause: "It multiplies by log 2 instead of dividing to convert to bits."
  line: 7
  code: |
    import numpy as np


    def bayes_log_odds(X, B):
        diff = B[1] - B[0]
        nats = diff[0] + X @ diff[1:]
        bits = nats * np.log(2)
        return bits
- assignment: probabilistic
  exercise: bayes_log_odds
  cause: "It takes the ratio of the log-probabilities as if they were probabilities."
  line: 8
  code: |
    import numpy as np


    def bayes_log_odds(X, B):
        X1 = np.insert(X, 0, 1, axis=1)
        p0 = X1 @ B[0]
        p1 = X1 @ B[1]
        return np.log2(p1 / p0)
- assignment: probabilistic
  exercise: circle_plane
  cause: "The sign of the squared centre is not flipped when the square is expanded."
  line: 7
  code: |
    import numpy as np


    def circle_plane(centre, radius):
        c1, c2 = centre
        w = np.array([2 * c1, 2 * c2, -1.0])
        b = radius ** 2 + c1 ** 2 + c2 ** 2
        return w, b
- assignment: probabilistic
  exercise: xor_bumps
  cause: "The bumps sit on the negative rows with positive weights, so the sides are reversed."
  line: 5
  code: |
    import numpy as np


    def xor_bumps():
        centres = np.array([[0.0, 0.0], [1.0, 1.0]])
        widths = np.array([1.0, 1.0])
        betas = np.array([1.0, 1.0])
        threshold = 0.9
        return centres, widths, betas, threshold
- assignment: separability
  exercise: hull_or_plane
  cause: "The plane's linear program keeps the default non-negative bounds, so it misses planes with negative entries."
  line: 10
  code: |
    import numpy as np
    from scipy.optimize import linprog


    def hull_or_plane(A, B):
        n, d = A.shape
        m = len(B)
        A1 = np.hstack([A, np.ones((n, 1))])
        B1 = np.hstack([B, np.ones((m, 1))])
        res = linprog(np.zeros(d + 1), A_ub=np.vstack([-A1, B1]), b_ub=-np.ones(n + m))
        if res.success:
            return "plane", res.x[:d], res.x[d]
        A_eq = np.vstack([np.hstack([A1.T, -B1.T]), np.r_[np.ones(n), np.zeros(m)]])
        b_eq = np.r_[np.zeros(d + 1), 1]
        res = linprog(np.zeros(n + m), A_eq=A_eq, b_eq=b_eq)
        return "point", res.x[:n], res.x[n:]
- assignment: separability
  exercise: hull_or_plane
  cause: "The weights sum to 1 together, so alpha and beta each sum to one half."
  line: 17
  code: |
    import numpy as np
    from scipy.optimize import linprog


    def hull_or_plane(A, B):
        n, m = len(A), len(B)
        X = np.vstack([A, B])
        y = np.concatenate([np.ones(n), -np.ones(m)])
        M = y[:, None] * np.column_stack([X, np.ones(n + m)])
        k = M.shape[1]
        lp = linprog(np.zeros(k), A_ub=-M, b_ub=-np.ones(n + m), bounds=(None, None))
        if lp.status == 0:
            return ("plane", lp.x[:-1], lp.x[-1])
        eq = np.vstack([M.T, np.ones(n + m)])
        rhs = np.append(np.zeros(k), 1)
        a = linprog(np.zeros(n + m), A_eq=eq, b_eq=rhs, bounds=(0, None)).x
        return ("point", a[:n], a[n:])
- assignment: separability
  exercise: better_weights
  cause: "It scales w rather than u, although w need not separate the data."
  line: 11
  code: |
    import numpy as np


    def loss(X, y, v):
        return np.logaddexp(0, -y * (X @ v)).sum()


    def better_weights(X, t, u, w):
        y = 2 * t - 1
        target = loss(X, y, w) / 2
        v = np.array(w, dtype=float)
        for _ in range(60):
            if loss(X, y, v) <= target:
                break
            v = 2 * v
        return v
- assignment: separability
  exercise: better_weights
  cause: "It stops once the loss is below that of w, not below half of it."
  line: 13
  code: |
    import numpy as np


    def better_weights(X, t, u, w):
        y = np.where(t == 1, 1, -1)

        def loss(v):
            margins = y * X.dot(v)
            return np.sum(np.logaddexp(0, -margins))

        old = loss(w)
        scale = 1.0
        while loss(scale * u) >= old:
            scale *= 2
        return scale * u
- assignment: separability
  exercise: ml_priors
  cause: "The multiplier has the wrong sign: it is N instead of -N."
  line: 8
  code: |
    import numpy as np


    def ml_priors(T):
        counts = T.sum(axis=0)
        N = counts.sum()
        priors = counts / N
        lam = N
        return priors, lam
- assignment: separability
  exercise: ml_priors
  cause: "The counts are summed along the rows instead of the columns."
  line: 6
  code: |
    import numpy as np


    def ml_priors(T):
        n = T.shape[0]
        Nk = np.sum(T, axis=1)
        priors = Nk / n
        return priors, -n
- assignment: separability
  exercise: hoeffding
  cause: "The size is rounded down instead of up."
  line: 7
  code: |
    import math


    def hoeffding(n, eps, delta):
        bound = 2 * math.exp(-2 * n * eps ** 2)
        needed = math.log(2 / delta) / (2 * eps ** 2)
        size = int(needed)
        return bound, size
- assignment: separability
  exercise: hoeffding
  cause: "The size drops the factor 2 of the two-sided bound."
  line: 6
  code: |
    import numpy as np


    def hoeffding(n, eps, delta):
        bound = min(1.0, 2 * np.exp(-2 * n * eps * eps))
        size = np.ceil(-np.log(delta) / (2 * eps * eps))
        return bound, int(size)
- assignment: separability
  exercise: perceptron_updates
  cause: "A history row is added on every visit, even without an update."
  line: 12
  code: |
    import numpy as np


    def perceptron_updates(X, y):
        X1 = np.c_[X, np.ones(len(X))]
        z = np.zeros(X1.shape[1])
        rows = [z.copy()]
        while np.any(y * (X1 @ z) <= 0):
            for i in range(len(X1)):
                if y[i] * (X1[i] @ z) <= 0:
                    z += y[i] * X1[i]
                rows.append(z.copy())
        return np.array(rows)
- assignment: separability
  exercise: perceptron_updates
  cause: "The strict test treats a margin of 0 as right, so training never leaves zero."
  line: 13
  code: |
    import numpy as np


    def perceptron_updates(X, y):
        n, d = X.shape
        w = np.zeros(d)
        b = 0.0
        history = [np.append(w, b)]
        changed = True
        while changed:
            changed = False
            for i in range(n):
                if y[i] * (np.dot(w, X[i]) + b) < 0:
                    w = w + y[i] * X[i]
                    b += y[i]
                    history.append(np.append(w, b))
                    changed = True
        return np.array(history)
- assignment: separability
  exercise: novikoff_terms
  cause: "The third column is the length of the weights rather than its square."
  line: 9
  code: |
    import numpy as np


    def novikoff_terms(H, X, y, u):
        g = np.min(y * (X @ u))
        R = np.max(np.linalg.norm(X, axis=1))
        j = np.arange(len(H))
        progress = H @ u
        size = np.linalg.norm(H, axis=1)
        return np.column_stack([progress, j * g, size, j * R ** 2])
- assignment: separability
  exercise: novikoff_terms
  cause: "The least margin is computed without the labels."
  line: 5
  code: |
    import numpy as np


    def novikoff_terms(H, X, y, u):
        g = min(X @ u)
        R2 = max(x @ x for x in X)
        out = []
        for j, h in enumerate(H):
            out.append([u @ h, j * g, h @ h, j * R2])
        return np.array(out)
- assignment: separability
  exercise: update_bound
  cause: "The factor |u|^2 is left out."
  line: 8
  code: |
    import numpy as np


    def update_bound(X, y, u):
        margins = y * (X @ u)
        g = margins.min()
        R = np.linalg.norm(X, axis=1).max()
        return R ** 2 / g ** 2
- assignment: separability
  exercise: update_bound
  cause: "R is the largest column length instead of the largest row length."
  line: 6
  code: |
    import numpy as np


    def update_bound(X, y, u):
        g = np.min(y * X.dot(u))
        R_sq = np.max(np.sum(X ** 2, axis=0))
        u_sq = np.sum(u ** 2)
        return R_sq * u_sq / g ** 2
- assignment: separability
  exercise: cluster_witness
  cause: "Equal weights on the three points balance the coordinates but not the labels."
  line: 7
  code: |
    import numpy as np


    def cluster_witness():
        # (0, 0) is the midpoint of (-1, -1) and (1, 1)
        a = np.zeros(11)
        a[[0, 7, 8]] = 1 / 3
        return a
- assignment: separability
  exercise: bump_map
  cause: "The distances are not squared in the exponent."
  line: 6
  code: |
    import numpy as np


    def bump(X, centre):
        dist = np.linalg.norm(X - centre, axis=1)
        return np.exp(-dist / 2)


    def bump_map(X):
        f1 = bump(X, np.array([0, 0]))
        f2 = bump(X, np.array([1, 1]))
        F = np.column_stack([f1, f2])
        w = np.array([1.0, 0.0])
        b = -0.65
        return F, w, b
- assignment: linear-models
  exercise: consistent_rules
  cause: "m stops one short of the number of indices, so AND rules are missed."
  line: 11
  code: |
    import numpy as np
    from itertools import combinations


    def consistent_rules(X, t):
        d = X.shape[1]
        rules = set()
        for size in range(1, d + 1):
            for indices in combinations(range(d), size):
                counts = X[:, list(indices)].sum(axis=1)
                for m in range(1, size):
                    if np.array_equal(counts >= m, t == 1):
                        rules.add((m, indices))
        return rules
- assignment: linear-models
  exercise: consistent_rules
  cause: "The subset sizes stop at d - 1, so rules on all columns are missed."
  line: 15
  code: |
    import itertools


    def fits(X, t, m, indices):
        for row, label in zip(X, t):
            ones = sum(row[j] for j in indices)
            if int(ones >= m) != label:
                return False
        return True


    def consistent_rules(X, t):
        n, d = X.shape
        found = set()
        for r in range(1, d):
            for indices in itertools.combinations(range(d), r):
                for m in range(1, r + 1):
                    if fits(X, t, m, indices):
                        found.add((m, indices))
        return found
- assignment: linear-models
  exercise: best_threshold
  cause: "No threshold below all values is tried, so predicting +1 everywhere is never considered."
  line: 5
  code: |
    import numpy as np


    def best_threshold(x, y):
        candidates = np.unique(x)
        errors = []
        for th in candidates:
            pred = np.where(x > th, 1, -1)
            errors.append(np.sum(pred != y))
        return candidates[np.argmin(errors)]
- assignment: linear-models
  exercise: best_threshold
  cause: "Errors are counted for the rule x >= threshold instead of x > threshold."
  line: 8
  code: |
    import numpy as np


    def best_threshold(x, y):
        best = None
        fewest = len(x) + 1
        for threshold in [-np.inf] + sorted(set(x)) + [np.inf]:
            predictions = np.where(x >= threshold, 1, -1)
            mistakes = (predictions != y).sum()
            if mistakes < fewest:
                fewest = mistakes
                best = threshold
        return best
- assignment: linear-models
  exercise: polynomial_errors
  cause: "The design matrix has degree columns instead of degree + 1."
  line: 6
  code: |
    import numpy as np


    def polynomial_errors(x, r, x_test, r_test, degree):
        def design(v):
            return np.vander(v, degree, increasing=True)

        c = np.linalg.lstsq(design(x), r, rcond=None)[0]
        train = np.mean((design(x) @ c - r) ** 2)
        test = np.mean((design(x_test) @ c - r_test) ** 2)
        return train, test
- assignment: linear-models
  exercise: polynomial_errors
  cause: "The test error is divided by the number of training points."
  line: 9
  code: |
    import numpy as np


    def polynomial_errors(x, r, x_test, r_test, degree):
        n = len(x)
        coeffs = np.polyfit(x, r, degree)
        g = np.poly1d(coeffs)
        train = np.sum((g(x) - r) ** 2) / n
        test = np.sum((g(x_test) - r_test) ** 2) / n
        return train, test
- assignment: linear-models
  exercise: cosine
  cause: "Missing parentheses multiply by the length of v instead of dividing by it."
  line: 8
  code: |
    import numpy as np


    def cosine(u, v):
        dot = np.dot(u, v)
        len_u = np.linalg.norm(u)
        len_v = np.linalg.norm(v)
        return dot / len_u * len_v
- assignment: linear-models
  exercise: cosine
  cause: "The length helper forgets the square root."
  line: 5
  code: |
    import numpy as np


    def length(a):
        return np.sum(a * a)


    def cosine(u, v):
        top = np.sum(u * v)
        bottom = length(u) * length(v)
        return top / bottom
- assignment: linear-models
  exercise: line_form
  cause: "The slope is inverted: -w2 / w1 instead of -w1 / w2."
  line: 6
  code: |
    import numpy as np


    def line_form(w, b):
        w1, w2 = w
        slope = -w2 / w1
        x1_cut = -b / w1
        x2_cut = -b / w2
        return slope, x1_cut, x2_cut
- assignment: linear-models
  exercise: line_form
  cause: "The intercepts lose their minus sign."
  line: 6
  code: |
    import numpy as np


    def line_form(w, b):
        slope = -w[0] / w[1]
        cuts = b / np.asarray(w)
        return (slope, cuts[0], cuts[1])
- assignment: linear-models
  exercise: fold_bias
  cause: "It appends -b, as if b were a threshold."
  line: 7
  code: |
    import numpy as np


    def fold_bias(X, w, b):
        ones = np.ones((X.shape[0], 1))
        X1 = np.hstack([X, ones])
        w1 = np.append(w, -b)
        return X1, w1
- assignment: linear-models
  exercise: fold_bias
  cause: "np.append without an axis flattens X."
  line: 6
  code: |
    import numpy as np


    def fold_bias(X, w, b):
        n, d = X.shape
        X1 = np.append(X, np.ones((n, 1)))
        w1 = np.append(w, b)
        return X1, w1
- assignment: linear-models
  exercise: interval_plane
  cause: "It expands (x - lo)(x - hi) without negating it, so the score is negative inside the interval."
  line: 6
  code: |
    import numpy as np


    def interval_plane(lo, hi):
        # (x - lo)(x - hi) = x^2 - (lo + hi) x + lo hi
        w = np.array([-(lo + hi), 1.0])
        b = lo * hi
        return w, b
- assignment: linear-models
  exercise: interval_plane
  cause: "The weights are ordered (x^2, x) instead of (x, x^2)."
  line: 8
  code: |
    import numpy as np


    def interval_plane(lo, hi):
        quadratic = -1
        linear = lo + hi
        constant = -lo * hi
        w = np.array([quadratic, linear])
        return w, constant
- assignment: linear-models
  exercise: needs_bias
  cause: "The bias puts the negative point on the boundary, so its margin is 0."
  line: 8
  code: |
    import numpy as np


    def needs_bias():
        X = np.array([[1], [2]])
        y = np.array([-1, 1])
        w = np.array([1])
        b = -1
        return X, y, w, b
- assignment: linear-models
  exercise: m_of_n_unit
  cause: "The bias ignores the constant 1 that each negated literal contributes."
  line: 6
  code: |
    import numpy as np


    def m_of_n_unit(signs, m):
        w = np.array(signs, dtype=float)
        b = -m + 0.5
        return w, b
- assignment: linear-models
  exercise: m_of_n_unit
  cause: "Ignored entries are counted as negated literals in the bias."
  line: 10
  code: |
    import numpy as np


    def m_of_n_unit(signs, m):
        w = np.zeros(len(signs))
        b = -m
        for j, s in enumerate(signs):
            if s == 1:
                w[j] = 1
            else:
                w[j] = s
                b += 1
        return w, b
- assignment: linear-models
  exercise: summable_witness
  cause: "The inputs are decoded with the least significant bit first."
  line: 7
  code: |
    import numpy as np
    from itertools import combinations


    def summable_witness(table):
        d = int(np.log2(len(table)))
        inputs = np.array([[(i >> j) & 1 for j in range(d)] for i in range(2 ** d)])
        true = inputs[table == 1]
        false = inputs[table == 0]
        for p, q in combinations(true, 2):
            for r, s in combinations(false, 2):
                if np.array_equal(p + q, r + s):
                    return np.array([p, q, r, s])
        return None
- assignment: linear-models
  exercise: summable_witness
  cause: "The inputs are tuples, so + concatenates them and no witness is ever found."
  line: 12
  code: |
    import itertools
    import numpy as np


    def summable_witness(table):
        d = len(table).bit_length() - 1
        points = list(itertools.product([0, 1], repeat=d))
        trues = [p for p, v in zip(points, table) if v == 1]
        falses = [p for p, v in zip(points, table) if v == 0]
        for p, q in itertools.combinations(trues, 2):
            for r, s in itertools.combinations(falses, 2):
                if p + q == r + s:
                    return np.array([p, q, r, s])
        return None
- assignment: linear-models
  exercise: parity_unit
  cause: "With a bias of 0, even inputs score exactly 0 and count as true."
  line: 12
  code: |
    import numpy as np
    from itertools import combinations


    def parity_unit(d):
        subsets = []
        w = []
        for size in range(1, d + 1):
            for subset in combinations(range(d), size):
                subsets.append(subset)
                w.append((-2) ** (size - 1))
        b = 0
        return subsets, np.array(w), b

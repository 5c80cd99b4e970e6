- id: margins
  title: Functional margins
  points: 0.25
  statement: |
    `X` has shape (n, d), `y` holds its n labels, each -1 or +1, and `w` has shape (d,). There is no bias.
    Return the functional margin $y_i (w · x_i)$ of every row $x_i$, as an array of shape (n,).

    A positive margin means a right prediction, and a negative margin a wrong one. A row on the boundary
    has a margin of exactly 0, whatever its label.

    Example: `margins([[2, 1], [1, 0], [1, -2]], [1, -1, 1], [2, 1])` returns `[5, -2, 0]`.
  inputs: {X: "float[n, d]", y: "sign[n]", w: "float[d]"}
  returns: "float[n]"
  checks: [sign_agrees_with_prediction, matches_reference, flips_with_w_or_y]
  failure_picture: rows_failure

- id: misclassified
  title: Misclassified examples
  points: 0.25
  statement: |
    `X` has shape (n, d), `y` holds its n labels, each -1 or +1, and `w` has shape (d,). Return a Boolean
    array of shape (n,) that is True where the margin $y_i (w · x_i)$ is 0 or negative, and False where it
    is positive, however slightly.

    A margin of 0 counts as misclassified, or training could never leave w = 0. So a row with label +1 on
    the boundary is predicted correctly, as a score of 0 predicts +1, and yet is misclassified.

    Example: `misclassified([[2, 1], [1, 0], [1, -2]], [1, -1, 1], [2, 1])` returns `[False, True, True]`.
    The margins are 5, -2 and 0.
  inputs: {X: "float[n, d]", y: "sign[n]", w: "float[d]"}
  returns: "bool[n]"
  failure_picture: rows_failure

- id: perceptron_gradient
  title: The perceptron's gradient
  points: 0.5
  statement: |
    `w` has shape (d,), `X` has shape (n, d), and `y` holds its n labels, each -1 or +1. The margin of row
    $x_i$ is $y_i (w · x_i)$, and the perceptron's loss is the sum of max(0, -margin) over the rows.

    Return the gradient of the loss, of shape (d,): minus the sum of $y_i x_i$ over the rows whose margin
    is 0 or negative. At a margin of exactly 0 the loss has a kink, and by convention that row is
    included, whatever its label. If every margin is positive, the gradient is the zero vector.

    Example: `perceptron_gradient([2, 1], [[2, 1], [3, 0], [1, -2]], [1, -1, 1])` returns `[2, 2]`. The
    margins are 5, -6 and 0.
  inputs: {w: "float[d]", X: "float[n, d]", y: "sign[n]"}
  returns: "float[d]"
  checks: [matches_reference, slope_of_the_loss]
  forbid: [sklearn]
  failure_picture: gradient_failure

- id: batch_perceptron
  title: The batch perceptron
  points: 1
  statement: |
    `X` has shape (n, d), and `y` holds its n labels, each -1 or +1. There is no bias. A row $x_i$ is
    misclassified if its margin $y_i (w · x_i)$ is 0 or negative, whatever its label.

    Start at w = 0. Each step adds to w `rate` times the sum of $y_i x_i$ over all the misclassified rows;
    that is, it subtracts `rate` times the perceptron's gradient. Stop as soon as no row is misclassified,
    or after `max_steps` steps, which can be 0. Stop for no other reason: the data need not be separable,
    and a step counts even if it is tiny or its terms cancel.

    Return the history of a run of k steps as an array of shape (k + 1, d). Row 0 is the zero vector,
    and row j is w after step j.

    Example: `batch_perceptron([[2, 0], [1, 1]], [1, -1], 0.5, 10)` returns
    `[[0, 0], [0.5, -0.5], [0, -1], [1, -1], [0.5, -1.5]]`.
  inputs: {X: "float[n, d]", y: "sign[n]", rate: float, max_steps: int}
  returns: "float[*, d]"
  checks: [legal_batch_run, matches_reference]
  forbid: [sklearn]
  failure_picture: batch_failure
  pictures: [batch_on_the_cars]
  r:
    wording:
      "Row 0 is the zero vector, and row j is": "Row 1 is the zero vector, and row j + 1 is"

- id: online_perceptron
  title: The online perceptron
  points: 1
  statement: |
    `X` has shape (n, d), and `y` holds its n labels, each -1 or +1. There is no bias. A row $x_i$ is
    misclassified if its margin $y_i (w · x_i)$ is 0 or negative, whatever its label.

    Start at w = 0. Each update picks one row that the current w misclassifies, and adds `rate` times
    $y_i x_i$ to w. You may pick in any order, even at random. Stop as soon as no row is misclassified, or
    after `max_updates` updates, which can be 0. Stop for no other reason; the data need not be separable.

    Return the history of a run of k updates as an array of shape (k + 1, d). Row 0 is the zero vector,
    and row j is w after update j. Looking at a row without updating adds nothing to the history.

    If a unit vector gives every row a margin of at least g > 0, and no row is longer than R, then k is at
    most $R^2 / g^2$ in any order. This is Novikoff's bound.

    Example: `online_perceptron([[2, 0], [1, 1]], [1, -1], 0.5, 10)` may return
    `[[0, 0], [1, 0], [0.5, -0.5], [0, -1], [1, -1], [0.5, -1.5]]`.
  inputs: {X: "float[n, d]", y: "sign[n]", rate: float, max_updates: int}
  returns: "float[*, d]"
  checks: [legal_online_run, within_novikoffs_bound]
  forbid: [sklearn]
  failure_picture: online_failure
  pictures: [online_on_the_cars]
  r:
    wording:
      "Row 0 is the zero vector, and row j is": "Row 1 is the zero vector, and row j + 1 is"

- id: perceptron_with_bias
  title: A perceptron with a bias
  points: 1
  statement: |
    `X` has shape (n, d), and `y` holds its n labels, each -1 or +1. No boundary through the origin
    separates these data, so the perceptron must learn a bias too. Treat the bias b as the weight of an
    extra feature that is always 1. Start from zero, and use the batch or the online rule with rate 1.

    Return a pair `(w, b)`, with w of shape (d,), that separates the data: every margin
    $y_i (w · x_i + b)$ must be positive. A margin of 0 is not enough, whatever the label. Any such pair
    passes.

    Give up after `max_updates` updates, which is enough, for either rule and any order of picks, whenever a
    separating pair exists. If there is none, you must still return a finite pair, and any will do.

    Example: `perceptron_with_bias([[1], [3]], [-1, 1], 200)` may return `([2], -4)`.
  inputs: {X: "float[n, d]", y: "sign[n]", max_updates: int}
  returns: {w: "float[d]", b: float}
  checks: [separates]
  forbid: [sklearn]
  limits: {total: 90}  # Time for a solution that always makes max_updates passes.
  failure_picture: separation_failure
  pictures: [bias_on_the_cars]

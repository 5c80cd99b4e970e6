# What must run in R: parsing, evaluating, and reducing values to vectors and lists.
# It is evaluated in an environment below base, so a student's `t` or `c` changes nothing here.

# Compiling takes longer than most calls do, so it is switched on only for student code that has proved slow.
compile <- function(is_on) compiler::enableJIT(3 * is_on)
compile(FALSE)

state <- new.env()
state$steps <- list()
state$bans <- character()
state$edited <- list()

# Behind the global environment: stand-ins, and the functions whose names a demo took.
behind <- attach(NULL, name = "propgrade")

signal <- function(meaning, text) {
  stop(structure(list(message = text, call = NULL, signalled = meaning), class = c("error", "condition")))
}

rebind <- function(name, value, homes) {
  for (home in homes) {
    if (exists(name, home, inherits = FALSE)) {
      unlockBinding(name, home)
      assign(name, value, home)
    }
  }
}

homes_of <- function(package) {
  attached <- intersect(paste0("package:", package), search())
  c(asNamespace(package), lapply(attached, as.environment))
}

# Values ----

kept_attributes <- function(value) {
  kept <- list(names = names(value), dim = if (length(attr(value, "dim")) > 1) unname(attr(value, "dim")))
  if (is.data.frame(value)) kept[c("kind", "rows")] <- list("table", attr(value, "row.names"))
  if (is.factor(value)) kept$kind <- "factor"
  kept
}

is_data <- function(value) is.list(value) || (is.atomic(value) && !is.raw(value))

plain <- function(value, depth = 0) {
  if (depth > 30) signal("unsendable", "a list that is nested too deep")
  if (length(value) > 5e7) signal("unsendable", "a value that is too large to check")
  if (is.null(attributes(value)) && typeof(value) %in% c("NULL", "double", "integer", "logical")) return(value)
  if (inherits(value, "Matrix")) value <- as.matrix(value)
  if (!is_data(value)) return(structure(class(value)[1], kind = "opaque"))
  kept <- kept_attributes(value)
  if (is.factor(value)) value <- as.character(value)
  if (is.list(value)) value <- lapply(unclass(value), plain, depth + 1)
  attributes(value) <- kept
  value
}

revived <- function(value) {
  if (!inherits(value, "python_function")) return(value)
  function(...) {
    request <- serialize(plain(list(unclass(value), list(...))), NULL, xdr = FALSE, version = 2)
    reply <- unserialize(.Call(state$python, request))
    if (is.character(reply)) stop(reply, call. = FALSE)
    revived(reply[[1]])
  }
}

# Errors ----

lines_of <- function(references) {
  references <- Filter(function(each) inherits(each, "srcref"), references)
  path_of <- function(each) {
    file <- attr(each, "srcfile")
    if (grepl("^(/|[A-Za-z]:)", file$filename)) file$filename else file.path(file$wd, file$filename)[1]
  }
  structure(vapply(references, `[`, 0L, 1), names = vapply(references, path_of, ""))
}

stack_now <- function() lines_of(lapply(utils::tail(sys.calls(), 100), attr, "srcref"))

shape_of <- function(value) {
  if (is.null(value)) return("NULL")
  if (is.matrix(value)) return(sprintf("a %d by %d matrix", nrow(value), ncol(value)))
  if (is.data.frame(value)) return(sprintf("a %d by %d data frame", nrow(value), ncol(value)))
  kind <- if (is.factor(value)) "factor" else if (is.atomic(value)) "vector" else "list"
  if (is.function(value)) "a function" else sprintf("a %s of length %d", kind, length(value))
}

# Of the innermost function of the student's. An argument that is not yet evaluated may fail again.
shapes_now <- function() {
  own <- Filter(function(at) !is.null(attr(sys.function(at), "srcref")), seq_len(min(sys.nframe(), 100)))
  if (!length(own)) return(NULL)
  frame <- sys.frame(max(own))
  shape <- function(name) tryCatch(shape_of(get(name, frame)), error = function(error) "without a value")
  vapply(utils::head(ls(frame), 30), shape, "")
}

attempt <- function(code, cpu = Inf, elapsed = Inf, is_followed = FALSE) {
  seen <- list()
  warnings <- list()
  warned <- ""
  on_error <- function(error) {
    setTimeLimit()
    compile(FALSE)
    seen <<- list(stack = stack_now(), values = if (!state$has_failed) shapes_now())
    state$has_failed <- TRUE
  }
  on_warning <- function(warning) {
    warned <<- conditionMessage(warning)[1]
    if (is_followed && length(warnings) < 20) {
      warnings[[length(warnings) + 1]] <<- list(text = warned, stack = stack_now())
    }
  }
  describe <- function(error) {
    text <- paste(conditionMessage(error), collapse = " ")
    # R names the file only in a warning.
    if (text == "cannot open the connection" && nzchar(warned)) text <- warned
    list(error = plain(c(list(text = text, signalled = error$signalled), seen)))
  }
  if (min(cpu, elapsed) < Inf) {
    on.exit(setTimeLimit())
    setTimeLimit(cpu, elapsed)
  }
  reply <- tryCatch(
    withCallingHandlers(list(value = plain(code)), error = on_error, warning = on_warning),
    error = describe
  )
  if (length(warnings)) reply$warnings <- warnings
  reply
}

# Bans ----

trip <- function(ban) {
  is_by_student <- function() identical(topenv(sys.frame(caller)), globalenv()) || identical(head, quote(FUN))
  if (ban %in% state$bans) {
    caller <- sys.parent(2)
    head <- sys.call(-1)[[1]]
    if (is_by_student()) {
      state$offence <- list(text = ban, signalled = "forbidden", stack = stack_now())
      signal("forbidden", ban)
    }
  }
}

# The check goes into the function's own body, so that it still sees its caller's expressions and frame.
watch <- function(package, names, ban) {
  for (name in names) {
    banned <- get0(name, asNamespace(package), mode = "function", inherits = FALSE)
    check <- as.call(list(trip, ban))
    if (is.primitive(banned)) {
      behind[[name]] <- as.function(c(alist(... = ), call("{", check, as.call(list(banned, quote(...)))))) # nolint
    } else if (!is.null(banned)) {
      body(banned) <- call("{", check, body(banned))
      rebind(name, banned, homes_of(package))
    }
  }
}

arm <- function(ban) {
  parts <- strsplit(ban, "::", fixed = TRUE)[[1]]
  homes <- sub("package:", "", grep("^package:", utils::find(ban, mode = "function"), value = TRUE))
  if (length(homes)) parts <- c(homes[1], ban)
  package <- parts[1]
  apply <- function(...) watch(package, if (length(parts) > 1) parts[2] else getNamespaceExports(package), ban)
  if (isNamespaceLoaded(package)) apply() else setHook(packageEvent(package, "onLoad"), apply)
}

# The load ----

prepare <- function(is_guarded) {
  options(keep.source = TRUE, warn = -1, error = expression(NULL), device = function(...) grDevices::pdf(NULL))
  inert <- function(...) invisible()
  for (name in c("install.packages", "update.packages", "View", "fix", "edit", "help", "?", "data.entry")) {
    rebind(name, inert, homes_of("utils"))
  }
  for (name in c("windows", "quartz", "x11", "X11", "dev.new", "browser")) behind[[name]] <- inert
  for (name in c("q", "quit")) rebind(name, function(...) signal("exit", "quit was called"), homes_of("base"))
  for (name in c("readline", "file.choose")) behind[[name]] <- function(...) stop("nobody is there to answer")
  for (name in if (is_guarded) c("system", "system2")) {
    behind[[name]] <- function(...) signal("guard", "a program cannot be started")
  }
  NULL
}

preload <- function(package) {
  if (nzchar(package)) {
    try(loadNamespace(package), silent = TRUE)
  } else {
    # Base R reads each function from disk when it is first used, and a fork would do that again.
    for (each in c("base", "compiler")) eapply(asNamespace(each), force)
    mget(c("rnorm", "runif", "cov", "var", "sd", "optim", "setNames", "predict", "lm.fit"), asNamespace("stats"))
  }
  NULL
}

has_package <- function(package) length(find.package(package, quiet = TRUE)) > 0

begin <- function(root, answers, bans, seed) {
  state$answers <- answers
  state$has_failed <- FALSE
  move <- setwd
  behind$setwd <- function(dir) {
    is_inside <- dir.exists(dir) && startsWith(normalizePath(dir, "/"), normalizePath(root, "/"))
    invisible(if (is_inside) move(dir) else getwd())
  }
  lapply(bans, arm)
  set.seed(seed)
  NULL
}

parsed <- function(code, path) {
  lines <- strsplit(code, "\n", fixed = TRUE)[[1]]
  parse(text = c(lines, character()), srcfile = srcfilecopy(path, lines), keep.source = TRUE)
}

head_of <- function(code) if (is.call(code) && is.name(code[[1]])) as.character(code[[1]]) else ""

assigned_by <- function(code) {
  if (any(c("library", "require", "source") %in% all.names(code)) && !defines_function(code)) return("*")
  is_assignment <- head_of(code) %in% c("<-", "=", "<<-") && !is.call(code[[2]])
  if (is_assignment) as.character(code[[2]]) else ""
}

defines_function <- function(code) head_of(code) %in% c("<-", "=", "<<-") && head_of(code[[3]]) == "function"

read_steps <- function(code, path) {
  steps <- tryCatch(if (grepl("[^\n]", code)) parsed(code, path) else expression(), error = conditionMessage)
  if (is.character(steps)) return(steps)
  numbers <- length(state$steps) + seq_along(steps)
  state$steps[numbers] <- lapply(seq_along(steps), function(at) steps[at])
  is_quick <- function(code) defines_function(code) || head_of(code) %in% c("library", "require")
  list(vapply(attr(steps, "srcref"), `[`, 0L, 1), vapply(steps, assigned_by, ""), vapply(steps, is_quick, NA), numbers)
}

is_blank <- function(value) {
  if (is.primitive(value)) return(FALSE)
  if (is.function(value)) {
    code <- if (head_of(body(value)) == "{") as.list(body(value))[-1] else list(body(value))
    return(!length(code) || (length(code) == 1 && (is.null(code[[1]]) || head_of(code[[1]]) == "stop")))
  }
  (is.list(value) || is.character(value)) && all(grepl("^\\s*$", unlist(value), useBytes = TRUE))
}

is_of_a_package <- function(value) is.primitive(value) || (is.function(value) && isNamespace(environment(value)))

is_displacing <- function(name, value) is_of_a_package(value) && !is.null(behind[[name]])

# R passes over data when it looks for a function, so one that is kept behind still serves its callers.
keep <- function(name) {
  value <- get0(name, globalenv(), inherits = FALSE)
  is_answer <- name %in% state$answers && !is.function(behind[[name]])
  if (is.null(value) || !(is.function(value) || is_answer)) return()
  if (is_displacing(name, value)) return()
  if (!is_blank(value)) {
    behind[[name]] <- value
  } else if (name %in% state$answers && !is.null(behind[[name]])) {
    assign(name, behind[[name]], globalenv()) # An untouched stub below an answer.
  }
}

run_step <- function(number, name, seconds) {
  reply <- attempt({
    compile(TRUE)
    eval(state$steps[[number]], globalenv())
    compile(FALSE)
    NULL
  }, elapsed = if (seconds > 0) seconds else Inf)
  lapply(if (name == "*") ls(globalenv()) else name[nzchar(name)], keep)
  reply
}

answer <- function(name) {
  own <- get0(name, globalenv(), inherits = FALSE)
  is_taken <- is.function(behind[[name]]) && (!is.function(own) || is_of_a_package(own))
  if (is.null(own) || is_taken) behind[[name]] else own
}

definitions <- function() {
  while (sink.number()) sink()
  lapply(lapply(state$answers, answer), function(value) {
    if (is.null(value)) return(NULL)
    list(is_blank = is_blank(value), is_callable = is.function(value), stack = lines_of(list(attr(value, "srcref"))))
  })
}

# Calls ----

# What the edits of the hints are written in.
behind$`%up_to%` <- function(from, to) if (to < from) integer() else from:to
behind$.diagonal_of <- function(x, ...) if (is.matrix(x) || ...length()) diag(x, ...) else diag(x, length(x))
behind$.sample_of <- function(x, ...) if (length(x) == 1) x else sample(x, ...)
behind$.labels_of <- function(x) as.numeric(if (is.factor(x)) as.character(x) else x)
behind$.by_row <- function(x) structure(list(x), class = "by_row")
registerS3method("Ops", "by_row", function(e1, e2) {
  sides <- lapply(list(e1, e2), function(side) if (inherits(side, "by_row")) side[[1]] else side)
  fits <- function(a, b) is.matrix(a) && !is.matrix(b) && length(b) == ncol(a)
  if (fits(sides[[1]], sides[[2]])) sides[[2]] <- rep(sides[[2]], each = nrow(sides[[1]]))
  if (fits(sides[[2]], sides[[1]])) sides[[1]] <- rep(sides[[1]], each = nrow(sides[[2]]))
  do.call(.Generic, sides) # nolint: object_usage_linter.
}, baseenv())

aim <- function(name, bans, edits) {
  list2env(state$edited, globalenv())
  state$edited <- list()
  for (edit in edits) {
    state$edited[edit[1]] <- list(answer(edit[1]))
    try(assign(edit[1], eval(parsed(edit[2], edit[3]), globalenv()), globalenv()), silent = TRUE)
  }
  list2env(list(name = name, target = answer(name), bans = bans, has_failed = FALSE), state)
  NULL
}

not_a_function <- function(...) stop(state$name, " is not a function", call. = FALSE)

symbols <- sapply(sprintf("argument%d", 1:100), as.name)

# The call holds names and not values, as some functions print their call.
invoke <- function(target, arguments, is_compiled) {
  frame <- new.env(parent = globalenv())
  for (at in seq_along(arguments)) {
    frame[[names(symbols)[at]]] <- if (is.object(arguments[[at]])) revived(arguments[[at]]) else arguments[[at]]
  }
  frame[[state$name]] <- if (is.function(target)) target else not_a_function
  call <- as.call(c(as.name(state$name), unname(symbols[seq_along(arguments)])))
  if (is_compiled) {
    on.exit(compile(FALSE))
    compile(TRUE)
  }
  eval(call, frame)
}

call_target <- function(arguments, generators, settings) {
  names(settings) <- c("seed", "seconds", "is_followed", "is_compiled")
  target <- state$target
  if (!is.function(target) && !length(arguments)) return(attempt(target))
  # A generator is the seed of R's own, which is passed only to a function that has room for it.
  if (length(generators) && length(formals(target)) < length(arguments)) arguments <- arguments[-generators]
  state$offence <- NULL
  set.seed(settings[["seed"]])
  reply <- attempt(
    invoke(target, arguments, settings[["is_compiled"]]),
    cpu = if (settings[["seconds"]] > 0) settings[["seconds"]] else Inf,
    is_followed = settings[["is_followed"]]
  )
  if (is.null(state$offence)) reply else list(error = state$offence) # Even if the code caught it.
}

function(python) {
  state$python <- python
  function(request) {
    request <- unserialize(request)
    serialize(do.call(request[[1]], request[-1], quote = TRUE), NULL, xdr = FALSE, version = 2)
  }
}

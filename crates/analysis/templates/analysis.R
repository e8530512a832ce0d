# Reads the tables in this folder, and fits a mixed model to the games that count.
#
#   Rscript analysis.R          models the study's primary measure, or else lines (in Gomoku, moves)
#   Rscript analysis.R score    models another column of games.csv, or a rating by its question's ID
#
# In RStudio, make this folder the working directory. The script is yours to change: a later export
# leaves it as it is. It needs the package nlme, which comes with R.

script <- sub("^--file=", "", grep("^--file=", commandArgs(), value = TRUE))
folder <- if (length(script) == 1) dirname(gsub("~+~", " ", script, fixed = TRUE)) else "."
if (!file.exists(file.path(folder, "codebook.csv"))) folder <- "."

read_file <- function(name, classes) {
  path <- file.path(folder, paste0(name, ".csv"))
  read.csv(path, colClasses = classes, na.strings = "", check.names = FALSE, encoding = "UTF-8")
}

# The rows that count. The codebook gives the types, so the ID 007 and the answer NA stay text.
read_table <- function(name) {
  codebook <- read_file("codebook", "character")
  types <- codebook$type[codebook$table == name]
  classes <- c(boolean = "logical", integer = "numeric", number = "numeric")[types]
  table <- read_file(name, unname(ifelse(is.na(classes), "character", classes)))
  table[table$included, ]
}

# The rows of one measure, with its value in `y`.
read_measure <- function(measure) {
  games <- read_table("games")
  if (is.numeric(games[[measure]]) || is.logical(games[[measure]])) {
    games$y <- as.numeric(games[[measure]])
    return(games[!is.na(games$y), ])
  }
  answers <- read_table("answers")
  answers <- answers[answers$question == measure & !is.na(answers$value), ]
  answers$y <- suppressWarnings(as.numeric(answers$value))
  if (nrow(answers) == 0 || anyNA(answers$y)) {
    stop(measure, " is neither a number in games.csv nor a rating in answers.csv", call. = FALSE)
  }
  if (anyDuplicated(answers[c("subject", "game")])) {
    stop(measure, " was asked in several places; keep one of them in read_measure()", call. = FALSE)
  }
  answers
}

# The study's factors of one kind, "within" or "between", that have a level in some row of `data`.
study_factors <- function(data, kind) {
  codebook <- read_file("codebook", "character")
  names <- unique(codebook$column[startsWith(codebook$description, paste("A factor", kind))])
  Filter(function(name) !all(is.na(data[[name]])), names)
}

# The effects that this design can tell apart: those of condition and group, or of the factors that
# they were crossed from, with their interactions, and that of the order of games.
fixed_effects <- function(data) {
  or_else <- function(names, name) if (length(names) > 0) names else name
  factors <- c(
    or_else(study_factors(data, "within"), "condition"),
    or_else(study_factors(data, "between"), "group")
  )
  crossed <- labels(terms(reformulate(paste(factors, collapse = " * "))))
  terms <- "1"
  for (term in c(crossed, "order")) {
    columns <- data[strsplit(term, ":")[[1]]]
    if (all(vapply(columns, function(x) !anyNA(x) && length(unique(x)) > 1, TRUE))) {
      design <- model.matrix(reformulate(c(terms, term)), data)
      if (qr(design)$rank == ncol(design)) {
        terms <- c(terms, term)
      } else {
        cat("Left out, as the design confounds it with an earlier term:", term, "\n")
      }
    }
  }
  reformulate(terms, "y")
}

# Each participant has a level of their own and, if they played a condition more than once, their
# own effect of it. With one row each, nothing is repeated and the model has no random part.
fit_model <- function(data) {
  factors <- c(study_factors(data, "within"), study_factors(data, "between"))
  crossed <- rowSums(is.na(data[factors])) == 0
  if (!all(crossed)) cat("Left out, as they have no level of the factors:", sum(!crossed), "rows\n")
  data <- data[crossed, ]
  for (name in c("subject", "condition", "group", factors)) data[[name]] <- factor(data[[name]])
  data$order <- data$game - mean(data$game)
  fixed <- fixed_effects(data)
  if (!anyDuplicated(data$subject)) {
    return(do.call(nlme::gls, list(fixed, quote(data))))
  }
  cells <- unique(data[c("subject", "condition")])
  repeated <- nrow(cells) < nrow(data) && anyDuplicated(cells$subject)
  random <- if (repeated) ~ 1 | subject / condition else ~ 1 | subject
  do.call(nlme::lme, list(fixed, quote(data), random, control = list(opt = "optim")))
}

# With contrasts that sum to zero, each effect is tested at the mean of the others.
options(contrasts = c("contr.sum", "contr.poly"))
measure <- commandArgs(trailingOnly = TRUE)[1]
planned <- NA # the study's primary measure
if (is.na(measure) && !is.na(planned)) {
  if (is.data.frame(try(read_measure(planned), silent = TRUE))) {
    measure <- planned
  } else {
    cat("The primary measure,", planned, "is no single column or rating; the report tests it.\n")
  }
}
if (is.na(measure)) measure <- if (all(is.na(read_table("games")$lines))) "moves" else "lines"
rows <- read_measure(measure)
if (nrow(rows) == 0) cat("No game that counts has a value of", measure, "\n")

# Versions of a study differ in more than wording, so each gets its own model.
for (data in split(rows, rows$study_version)) {
  people <- length(unique(data$subject))
  cat("\n", measure, " in version ", data$study_version[1], ", n = ", people, "\n\n", sep = "")
  if (people < 3 || var(data$y) == 0) {
    cat("A model needs three participants or more, and values that differ.\n")
    next
  }
  model <- fit_model(data)
  cells <- Filter(function(x) !anyNA(x), data[c("group", "condition")])
  if (length(cells) > 0) print(aggregate(list(mean = data$y), cells, mean), row.names = FALSE)
  cat(
    "\nA coefficient such as condition1 is how far the first level, in alphabetical order, is from",
    "the mean of all levels.\nWith two levels, that is half of their difference.\n\n"
  )
  print(summary(model))
  print(anova(model, type = "marginal"))
}

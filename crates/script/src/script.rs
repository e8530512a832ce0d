//! A dealer's script, compiled.

use std::{collections::BTreeMap, fmt, sync::Arc};

use rhai::{AST, CallFnOptions, Dynamic, Engine, Scope};

use crate::{
    ScriptError, Settings, error,
    game::{self, GameView},
    sandbox, strict, value,
};

/// The most bytes in a script's text.
pub const LARGEST_SCRIPT: usize = 64 << 10;

/// A script with its settings. It is compiled once, and a clone is cheap.
#[derive(Clone)]
pub struct Script(Arc<Compiled>);

struct Compiled {
    name: String,
    text: String,
    settings: Settings,
    engine: Engine,
    ast: AST,
    reads_board: bool,
    sets_speed: bool,
}

impl Script {
    /// Compiles `text`. Errors call it `name`.
    pub fn new(name: &str, text: &str, settings: Settings) -> Result<Self, ScriptError> {
        if text.len() > LARGEST_SCRIPT {
            return Err(too_large(name));
        }
        sandbox::check_kept(&value::to_map(&settings))
            .map_err(|problem| ScriptError::new(name, None, format!("game.settings {problem}")))?;
        sandbox::reset_steps();
        let mut engine = sandbox::engine();
        game::register(&mut engine);
        strict::refuse_mixed_comparisons(&mut engine);
        let unreadable = |error| ScriptError::parsing(name, text, &error);
        let ast = engine.compile(text).map_err(unreadable)?;
        let code = engine.compact_script(text).map_err(unreadable)?;
        if let Some((read, given)) = strict::misspelt_setting(&code, &settings) {
            let cause = format!("this reads the setting {read:?}, but it is given as {given:?}");
            let line = line_of(text, "settings", read);
            return Err(ScriptError::new(name, line, cause));
        }
        let defines = |function: &str| {
            let mut forms = ast
                .iter_functions()
                .filter(|form| form.name == function)
                .peekable();
            let named = forms.peek().is_some();
            if named && !forms.any(|form| form.params.len() == 1) {
                let cause = format!("{function} takes one parameter; write fn {function}(game)");
                return Err(ScriptError::new(name, line_of(text, "fn", function), cause));
            }
            Ok(named)
        };
        if !defines("deal")? {
            let cause = "there is no fn deal(game), which returns the next piece's letter";
            return Err(ScriptError::new(name, Some(1), cause));
        }
        let sets_speed = defines("speed")?;
        let constants = constants(name, text, &engine, &ast)?;
        resolve_variables(&mut engine, constants);
        Ok(Self(Arc::new(Compiled {
            name: name.to_owned(),
            text: text.to_owned(),
            settings,
            engine,
            ast,
            reads_board: mentions_board(&code),
            sets_speed,
        })))
    }

    /// The text of a file in UTF-8, or in UTF-16 with a byte order mark, with `\n` to end its lines.
    pub fn decode(name: &str, bytes: &[u8]) -> Result<String, ScriptError> {
        if bytes.len() > 2 * LARGEST_SCRIPT {
            return Err(too_large(name));
        }
        let (text, ..) = encoding_rs::UTF_8.decode(bytes);
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        match text
            .lines()
            .position(|line| line.contains(['\0', char::REPLACEMENT_CHARACTER]))
        {
            Some(index) => Err(ScriptError::new(
                name,
                Some(index + 1),
                "this is not UTF-8 text; save the file as UTF-8",
            )),
            None => Ok(text),
        }
    }

    /// What errors call it.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The text, as it was given.
    pub fn text(&self) -> &str {
        &self.0.text
    }

    /// What it finds in `game.settings`.
    pub fn settings(&self) -> &Settings {
        &self.0.settings
    }

    /// Whether it mentions `game.board` or `game.rating`. If not, the board is kept from it.
    pub fn reads_board(&self) -> bool {
        self.0.reads_board
    }

    /// Whether it has `fn speed(game)`.
    pub fn sets_speed(&self) -> bool {
        self.0.sets_speed
    }

    pub(crate) fn call(
        &self,
        function: &str,
        this: &mut Dynamic,
        game: &GameView,
    ) -> Result<Dynamic, ScriptError> {
        let Compiled {
            name,
            text,
            engine,
            ast,
            ..
        } = &*self.0;
        sandbox::reset_steps();
        let options = CallFnOptions::new().eval_ast(false).bind_this_ptr(this);
        let answer: Dynamic = engine
            .call_fn_with_options(options, &mut Scope::new(), ast, function, (game.clone(),))
            .map_err(|error| {
                let line = line_of_bare_loop(text).filter(|_| sandbox::is_out_of_steps());
                ScriptError::running(name, line.or_else(|| line_of(text, "fn", function)), *error)
            })?;
        sandbox::check_kept(this)
            .map_err(|problem| self.error_in(function, format!("`this` {problem}")))?;
        Ok(answer.flatten())
    }

    /// An error at the line where `function` begins.
    pub(crate) fn error_in(&self, function: &str, cause: String) -> ScriptError {
        ScriptError::new(self.name(), line_of(self.text(), "fn", function), cause)
    }
}

impl PartialEq for Script {
    fn eq(&self, other: &Self) -> bool {
        (self.name(), self.text(), self.settings())
            == (other.name(), other.text(), other.settings())
    }
}

impl Eq for Script {}

impl fmt::Debug for Script {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Script").field(&self.name()).finish()
    }
}

fn too_large(name: &str) -> ScriptError {
    ScriptError::new(
        name,
        None,
        format!("a script has at most {} KiB", LARGEST_SCRIPT >> 10),
    )
}

/// Runs what stands outside the functions, once.
fn constants(
    name: &str,
    text: &str,
    engine: &Engine,
    ast: &AST,
) -> Result<BTreeMap<String, Dynamic>, ScriptError> {
    let mut scope = Scope::new();
    engine
        .run_ast_with_scope(&mut scope, ast)
        .map_err(|error| ScriptError::running(name, None, *error))?;
    let constant = |(variable, is_constant, value): (&str, bool, Dynamic)| {
        let (keyword, checked) = if is_constant {
            ("const", sandbox::check_kept(&value))
        } else {
            (
                "let",
                Err("is outside every function; make it a `const`, or keep it in `this`".into()),
            )
        };
        checked
            .map(|()| (variable.to_owned(), value))
            .map_err(|problem| {
                ScriptError::new(
                    name,
                    line_of(text, keyword, variable),
                    format!("`{variable}` {problem}"),
                )
            })
    };
    scope.iter().map(constant).collect()
}

/// Lets every function see the constants, which Rhai alone does not, and ends an endless loop at
/// a variable, whose line is known.
fn resolve_variables(engine: &mut Engine, constants: BTreeMap<String, Dynamic>) {
    #[allow(deprecated, reason = "Rhai marks it so only because it may change")]
    engine.on_var(move |name, _, context| {
        if sandbox::is_out_of_steps() {
            return Err(error::out_of_steps().into());
        }
        let variables = context.scope().iter_raw().map(|(_, _, value)| value);
        sandbox::check_depths(variables.chain(context.this_ptr()))?;
        Ok(match context.scope().get(name) {
            // A captured variable is locked while a chain of calls on it runs. A copy lets a
            // closure in such a chain use the game too: game.history.map(|p| game.rating(p)).
            Some(game) if name == "game" && game.is_shared() => Some(game.flatten_clone()),
            Some(_) => None,
            None => constants.get(name).cloned(),
        })
    });
}

/// `code` has no comments, and no spaces that it can do without.
fn mentions_board(code: &str) -> bool {
    let ends_a_word = |rest: &str| !rest.starts_with(|c: char| c.is_alphanumeric() || c == '_');
    [".board", "[\"board\"]", ".rating(", "rating(game"]
        .iter()
        .any(|form| {
            code.split(form)
                .skip(1)
                .any(|rest| *form != ".board" || ends_a_word(rest))
        })
}

/// The line that declares `name` with `keyword`.
fn line_of(text: &str, keyword: &str, name: &str) -> Option<usize> {
    lines_with(text, &[keyword, name]).next()
}

/// The line of a loop with no condition, unless there are several such lines.
fn line_of_bare_loop(text: &str) -> Option<usize> {
    let mut lines = lines_with(text, &["loop"]).chain(lines_with(text, &["while", "true"]));
    lines.next().filter(|_| lines.next().is_none())
}

fn lines_with(text: &str, phrase: &[&str]) -> impl Iterator<Item = usize> {
    (1..).zip(text.lines()).filter_map(move |(number, line)| {
        let code = line.split("//").next().unwrap_or(line);
        let words = code.split(|c: char| !c.is_alphanumeric() && c != '_');
        let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
        words
            .windows(phrase.len())
            .any(|run| run == phrase)
            .then_some(number)
    })
}

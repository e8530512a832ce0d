//! The table of answers.

use fourfive_study::{Answer, Question, QuestionKind};

use crate::column::{Value, columns};

#[derive(Clone)]
pub(super) struct AnswerRow {
    pub(super) t_us: u64,
    pub(super) answered: Option<String>,
    pub(super) stage: usize,
    pub(super) game: Option<u32>,
    pub(super) question: String,
    pub(super) value: Answer,
    pub(super) asked: Option<Question>,
    pub(super) position: Option<usize>,
    /// The check-box that the row is about.
    pub(super) option: Option<String>,
}

impl AnswerRow {
    /// Itself, or for check-boxes a row for each box.
    pub(super) fn per_option(&self) -> Vec<Self> {
        let options = match (&self.value, &self.asked) {
            (Answer::Ticked(_), Some(asked)) => asked.kind.options(),
            (Answer::Ticked(ticked), None) => ticked.as_slice(),
            _ => return vec![self.clone()],
        };
        let row = |option: &String| Self {
            option: Some(option.clone()),
            ..self.clone()
        };
        options.iter().map(row).collect()
    }

    fn number(&self) -> Option<f64> {
        match &self.value {
            Answer::Number(number) => Some(*number),
            Answer::Ticked(ticked) => Some(u8::from(ticked.contains(self.option.as_ref()?)).into()),
            Answer::Skipped | Answer::Text(_) => None,
        }
    }
}

columns!(COLUMNS of row: AnswerRow {
    /// When the questionnaire was handed in, on the session's clock.
    t_us: Integer "us" = row.t_us;
    /// The local date and time at which the questionnaire was handed in, with its offset (RFC 3339).
    answered: Text = row.answered.as_ref();
    /// The questionnaire's place among the session's screens, from 0.
    stage: Integer = row.stage;
    /// The question's ID.
    question: Text = &row.question;
    /// The answer. Empty if the question was skipped. In CSV and TSV, any column's text that a
    /// spreadsheet would run as a formula gets a leading apostrophe: text that begins with `=`, `+`,
    /// `-` or `@`, and is no number.
    value: Mixed = match &row.value {
        Answer::Text(text) => Value::from(text),
        _ => row.number().into(),
    };
    /// The answer to a rating, slider or number question, in a column that is always numeric. A
    /// check-box is 1 if it was ticked, and otherwise 0.
    number: Number = row.number();
    /// The kind of question: `likert`, `slider`, `choice`, `checkboxes`, `number` or `text`. A grid's
    /// items are `likert`.
    question_type: Text = row.asked.as_ref().map(|asked| match asked.kind {
        QuestionKind::Likert { .. } => "likert",
        QuestionKind::Slider { .. } => "slider",
        QuestionKind::Choice { .. } => "choice",
        QuestionKind::Checkboxes { .. } => "checkboxes",
        QuestionKind::Number { .. } => "number",
        QuestionKind::Text => "text",
    });
    /// The question as it was shown.
    question_text: Text = row.asked.as_ref().map(|asked| &asked.text);
    /// The check-box that the row is about. Empty for other kinds of question.
    option: Text = row.option.as_ref();
    /// The question's place on its screen, from 1, after any shuffling.
    position: Integer = row.position;
    /// The answer is the expected one. Empty unless the question is an attention check.
    passed: Boolean = row.asked.as_ref().and_then(|asked| asked.passes(&row.value));
});

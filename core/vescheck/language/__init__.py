"""Reading running text: questions, draft reports, and a language model's explanations."""

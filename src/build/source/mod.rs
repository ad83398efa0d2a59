//! Reads source text, to find its entry point or to give a lone function its driver.

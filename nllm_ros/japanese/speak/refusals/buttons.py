"""How to do the two things that no sentence can. The labels are those of the console's buttons."""

RESUME = "解除は、コンソールの「解除して再開」ボタンか、nllm-ros resumeで行ってください。"
APPROVE = "コンソールの「承認する」「却下」ボタンか、nllm-ros approveで回答してください。"

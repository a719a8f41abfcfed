"""Answers a customer over SMTP, under examples/support-replies/contract.yaml.

Only the host and the password are Ninelink's. Set NINELINK_TOKEN to an agent's token that is limited to that contract.

    python3 support-reply.py PORT ["The reply"]
"""

import os
import smtplib
import sys
from email.message import EmailMessage
from email.utils import make_msgid

ANSWER = (
    "Thank you for writing. You can change the day of your edition under Preferences, "
    "and the change takes effect the next morning."
)

message = EmailMessage()
message["From"] = "Labs Support <help@labs.example>"
message["To"] = "Noor <noor@readers.example>"
message["Subject"] = "Re: Can I get it on Fridays?"
message["In-Reply-To"] = message["References"] = "<question-1@readers.example>"
message["Message-ID"] = make_msgid(domain="labs.example")
message.set_content(sys.argv[2] if len(sys.argv) > 2 else ANSWER)

# From another machine, call smtp.starttls(context=ssl.create_default_context()) before signing in.
with smtplib.SMTP("127.0.0.1", int(sys.argv[1]), local_hostname="localhost") as smtp:
    smtp.login("agent", os.environ["NINELINK_TOKEN"])
    try:
        smtp.send_message(message)
    except smtplib.SMTPDataError as refusal:
        sys.exit(f"{refusal.smtp_code} {refusal.smtp_error.decode()}")

print("Admitted")

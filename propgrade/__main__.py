from propgrade import _leave_the_script_folder

if __name__ == "__main__":
    _leave_the_script_folder()
    from propgrade.commands.main import run

    run()

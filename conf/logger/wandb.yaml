# Arguments of wandb.init. Nothing is uploaded unless logger.mode=online; logger.mode=disabled records nothing.
mode: offline
project: lexsem
entity: null
name: null
group: ${name}-${launch_id:}
